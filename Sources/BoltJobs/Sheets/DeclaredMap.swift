import BoltBase
import BoltSystem

/// What a page that Bolt made says of its own map, so that nothing has to be inferred from the drawing.
package struct DeclaredMap: Sendable, Equatable, Packable {
  package struct Text: Sendable, Equatable, Packable {
    package enum Role: String, Sendable, PackableCase {
      case house
      case doubtfulHouse = "doubtful_house"
      case street, landmark, other
    }

    package var role = Role.other
    package var text = ""
    package var rect = Rect()
    package var angle = 0.0, size = 0.0
    /// Of a house, its street. Of a street, its name in full.
    package var street = ""
    /// Where a house itself lies.
    package var house: Point?

    package init() {}

    package mutating func exchange(with wire: inout Wire) {
      wire.pass(&role, &text, &rect, &angle, &size, &street)
      wire.pass(&house)
    }
  }

  /// One that an engine may drive on.
  package struct Road: Sendable, Equatable, Packable {
    package var name: String?
    package var isFreeway = false
    package var points: [Point] = []

    package init() {}
    package init(name: String?, isFreeway: Bool, points: [Point]) {
      (self.name, self.isFreeway, self.points) = (name, isFreeway, points)
    }

    package mutating func exchange(with wire: inout Wire) { wire.pass(&name, &isFreeway, &points) }
  }

  package var texts: [Text] = []
  package var roads: [Road] = []

  package init() {}

  package var labels: [Label] {
    texts.map { text in
      var label = Label()
      (label.text, label.rect, label.angle, label.size) = (text.text, text.rect, text.angle, text.size)
      label.style = UInt64(Text.Role.allCases.firstIndex(of: text.role) ?? 0)
      let reach = Point(degrees: text.angle) * (max(text.rect.width, text.rect.height) / 2)
      label.spine = [text.rect.center - reach, text.rect.center + reach]
      return label
    }
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&texts, &roads) }
}

// MARK: As the PDF stores it

extension DeclaredMap {
  private static let format = 1

  /// `drawing` is a hash of the page that it is true of. Lengths are in whole tenths of a point.
  package func json(drawing: String) -> JSON {
    func tenths(_ numbers: [Double]) -> JSON { .array(numbers.map { JSON(($0 * 10).whole) }) }
    let texts = texts.map { text -> JSON in
      let box = [text.rect.x0, text.rect.y0, text.rect.x1, text.rect.y1]
      let house = text.house.map { [$0.x, $0.y] } ?? []
      return .array([
        .string(text.role.rawValue), .string(text.text), .string(text.street),
        tenths(box + [text.angle, text.size] + house),
      ])
    }
    let roads = roads.map {
      JSON.array([JSON($0.name), .bool($0.isFreeway), tenths($0.points.flatMap { [$0.x, $0.y] })])
    }
    return JSON(withoutNulls: [
      "format": JSON(Self.format), "drawing": .string(drawing), "texts": .array(texts), "roads": .array(roads),
    ])
  }

  /// Nil if it is of a later format, is damaged, or tells of another drawing.
  package init?(_ json: JSON, drawing: String) {
    guard json["format"].int == Self.format, json["drawing"].string == drawing else { return nil }
    func lengths(_ list: JSON) -> [Double] { list.items.compactMap(\.double).map { $0 / 10 } }
    for row in json["texts"].items.map(\.items) {
      guard row.count == 4, let role = Text.Role(rawValue: row[0].plainText), case let numbers = lengths(row[3]),
        [6, 8].contains(numbers.count)
      else { return nil }
      var text = Text()
      (text.role, text.text, text.street) = (role, row[1].plainText, row[2].plainText)
      (text.rect, text.angle, text.size) = (
        Rect(numbers[0], numbers[1], numbers[2], numbers[3]), numbers[4], numbers[5]
      )
      text.house = numbers.count == 8 ? Point(numbers[6], numbers[7]) : nil
      texts.append(text)
    }
    for row in json["roads"].items.map(\.items) {
      guard row.count == 3, case let numbers = lengths(row[2]), numbers.count >= 4 else { return nil }
      let points = (0..<numbers.count / 2).map { Point(numbers[2 * $0], numbers[2 * $0 + 1]) }
      roads.append(Road(name: row[0].string, isFreeway: row[1].isTrue, points: points))
    }
  }
}
