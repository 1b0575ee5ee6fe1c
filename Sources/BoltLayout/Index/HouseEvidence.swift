import BoltBase
import BoltPlaces
import BoltSearch

/// What the numbers of one style of lettering show of being houses', on a page or over a book.
package struct HouseEvidence: Sendable, Packable {
  /// A number where the ground has it, for address points to agree with.
  package struct Sample: Sendable, Packable {
    var key = ""
    var place = LonLat()

    package init() {}

    init(key: String, place: LonLat) { (self.key, self.place) = (key, place) }

    package mutating func exchange(with wire: inout Wire) { wire.pass(&key, &place) }
  }

  /// As a `NumberLabel`'s.
  var style = 0
  package var count = 0
  var oddCount = 0
  /// Of those that have others along their street.
  package var inOrder = 0, inStep = 0, outOfOrder = 0
  var samples: [Sample] = []

  /// That of the numbers which a made page declares. They need no other evidence.
  static let declaredStyle = Int(Int32.max)
  static let samplesOfPage = 12
  private static let samplesOfBook = 40
  /// It takes this many to show that a page's numbers are no houses, whatever the book's are.
  private static let fewestToRefute = 8

  package init() {}

  /// One for each style.
  package static func summed(_ pages: [HouseEvidence]) -> [HouseEvidence] {
    Dictionary(grouping: pages, by: \.style).sorted { $0.key < $1.key }.map { style, own in
      var sum = HouseEvidence()
      sum.style = style
      for page in own {
        sum.count += page.count
        sum.oddCount += page.oddCount
        sum.inStep += page.inStep
        sum.inOrder += page.inOrder
        sum.outOfOrder += page.outOfOrder
      }
      sum.samples = Array(own.flatMap(\.samples).sample(samplesOfBook))
      return sum
    }
  }

  package var isDeclared: Bool { style == Self.declaredStyle }

  var isRefuted: Bool { outOfOrder >= Self.fewestToRefute && inOrder * 8 < outOfOrder }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&style, &count, &inOrder, &outOfOrder)
    wire.pass(&oddCount, &inStep, &samples)
  }
}
