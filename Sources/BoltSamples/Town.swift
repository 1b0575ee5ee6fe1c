import BoltCore
import Glibc

/// A made-up town without end: winding streets, numbered avenues, houses and hydrants. Positions are meters east
/// and south of its corner. Any part can be asked for alone, and always comes out the same.
package struct Town: Sendable {
  package struct Road: Sendable {
    package let name: String, isAvenue: Bool, index: Int

    /// The point where the road passes this x, or for an avenue this y.
    func point(at distance: Double) -> Point {
      let order = Double(index)
      return isAvenue
        ? Point((order + 0.45) * Town.block.x + 16 * sin(distance / 150 + order * 0.5), distance)
        : Point(distance, (order + 0.5) * Town.block.y + 20 * sin(distance / 170 + order * 0.35))
    }

    func direction(at distance: Double) -> Point { (point(at: distance + 1) - point(at: distance - 1)).unit }
  }

  package struct House: Sendable {
    package let number: Int, street: String, center: Point
    /// Toward the street.
    let facing: Point, outline: [Point]
    /// A GIS drops a few labels, which gives `audit` something to find.
    package let isLabeled: Bool
  }

  package struct Hydrant: Sendable { package let id: String, center: Point, flow: Int, isInService: Bool }

  static let block = Point(190, 133)
  private static let origin = LonLat(lon: -123.42, lat: 45.31)
  private static let trees =
    "Alder Birch Cedar Dogwood Elm Fir Ginkgo Hawthorn Ironwood Juniper Katsura Larch Maple Nutmeg Oak Pine Quince Rowan Spruce Tamarack"
    .words
  private static let landmarks = [
    "", "Hill", "Grove", "Glen", "Brook", "Field", "Vale", "Crest", "Knoll", "Bank", "Gate", "Mill", "Shore",
  ]

  /// Where nothing is built: each is an oval within its rectangle.
  var lake: Rect?, park: Rect?
  /// Meters of street for each house.
  var frontage = 21.0

  package static func place(of point: Point) -> LonLat {
    let radians = Double.pi / 180
    let radius = LonLat.equatorRadius * cos(origin.lat * radians)
    return LonLat(
      lon: origin.lon + point.x / radius / radians,
      lat: atan(sinh(asinh(tan(origin.lat * radians)) - point.y / radius)) / radians)
  }

  func roads(near area: Rect) -> [Road] {
    func indices(_ low: Double, _ high: Double, _ step: Double) -> [Int] {
      ((low / step).whole - 1...(high / step).whole).filter { $0 >= 0 }
    }
    return indices(area.y0, area.y1, Self.block.y).map(Self.street)
      + indices(area.x0, area.x1, Self.block.x).map(Self.avenue)
  }

  /// A road's pieces near an area, broken where it meets the lake.
  func lines(of road: Road, near area: Rect) -> [[Point]] {
    let (low, high) = road.isAvenue ? (area.y0, area.y1) : (area.x0, area.x1)
    let points = ((low / 20).whole - 2...(high / 20).whole + 2).map { road.point(at: Double($0) * 20) }
    return points.split { Self.isIn(lake, $0, margin: 12) }.filter { $0.count > 1 }.map(Array.init)
  }

  package func houses(in area: Rect) -> [House] {
    let wide = area.grown(by: 60)
    let roads = roads(near: wide)
    return roads.flatMap { road -> [House] in
      let length = road.isAvenue ? Self.block.y : Self.block.x
      let lots = road.isAvenue ? 2 : Int((length - 30) / frontage)
      return roads.filter { $0.isAvenue != road.isAvenue }.flatMap { cross -> [House] in
        let start = Self.meeting(road, cross)
        let end = Self.meeting(road, road.isAvenue ? Self.street(cross.index + 1) : Self.avenue(cross.index + 1))
        // Houses on an avenue fill the middle of the block, between the back yards of those on the streets.
        let inset = road.isAvenue ? 46.0 : 15.0
        let step = (end - start - 2 * inset) / Double(lots)
        return (0..<2 * lots).compactMap { lot in
          house(
            on: road, at: start + inset + step * (Double(lot / 2) + 0.5),
            number: (cross.index + 1) * 100 + 2 + lot / 2 * (road.isAvenue ? 20 : 4) + lot % 2, step: step)
        }
      }
    }.filter { area.contains($0.center) }
  }

  package func hydrants(in area: Rect) -> [Hydrant] {
    let roads = roads(near: area.grown(by: 60))
    return roads.filter { !$0.isAvenue }.flatMap { street in
      roads.filter(\.isAvenue).map { avenue in
        let distance = Self.meeting(street, avenue) + 11
        let luck = Self.luck(street.index, avenue.index, 7)
        return Hydrant(
          id: "H-\(street.index + 1)-\(avenue.index + 1)",
          center: street.point(at: distance) + street.direction(at: distance).normal * 8.5,
          flow: 400 + Int(luck * 28) * 50, isInService: Self.luck(street.index, avenue.index, 8) > 0.06)
      }
    }.filter { area.contains($0.center) && !Self.isIn(lake, $0.center, margin: 14) }
  }

  /// How far along `road` it meets `other`.
  static func meeting(_ road: Road, _ other: Road) -> Double {
    var distance = 0.0
    for _ in 0..<5 {
      let here = road.point(at: distance)
      let there = other.point(at: road.isAvenue ? here.x : here.y)
      distance = road.isAvenue ? there.y : there.x
    }
    return distance
  }

  static func oval(_ box: Rect) -> [Point] {
    stride(from: 0.0, to: 360, by: 8).map { angle in
      let way = Point(degrees: angle)
      let ripple = 0.95 + 0.05 * sin(angle * .pi / 60)
      return box.center + Point(way.x * box.width / 2, way.y * box.height / 2) * ripple
    }
  }

  static func isIn(_ oval: Rect?, _ point: Point, margin: Double) -> Bool {
    oval.map {
      Point((point.x - $0.center.x) / ($0.width / 2 + margin), (point.y - $0.center.y) / ($0.height / 2 + margin))
        .length < 1
    } == true
  }

  /// From 0 to 1, and the same for the same numbers.
  static func luck(_ numbers: Int...) -> Double {
    var print = Fingerprint()
    for number in numbers { print.mix(number) }
    return Double(print.value >> 11) / Double(1 << 53)
  }

  private func house(on road: Road, at distance: Double, number: Int, step: Double) -> House? {
    func luck(_ trait: Int) -> Double { Self.luck(road.index, road.isAvenue ? 1 : 0, number, trait) }
    let along = road.direction(at: distance)
    let away = along.normal * (number % 2 == 0 ? 1 : -1)
    let center = road.point(at: distance) + away * (21 + 3 * luck(0))
    let width = min(step * 0.36, 5.5 + 2 * luck(1))
    let depth = 7.5 + 2.5 * luck(2)
    guard luck(3) > 0.05, !Self.isIn(lake, center, margin: 34), !Self.isIn(park, center, margin: 12) else { return nil }
    let notch =
      luck(4) < 0.5 ? [Point(1, 1), Point(-1, 1)] : [Point(1, 1.35), Point(0.1, 1.35), Point(0.1, 1), Point(-1, 1)]
    let outline = ([Point(-1, -1), Point(1, -1)] + notch).map {
      center + along * ($0.x * width) + away * ($0.y * depth)
    }
    return House(
      number: number, street: road.name, center: center, facing: away * -1, outline: outline, isLabeled: luck(5) > 0.006
    )
  }

  private static func street(_ index: Int) -> Road {
    let name = [trees[index % trees.count], landmarks[index / trees.count % landmarks.count], "Street"].filter {
      !$0.isEmpty
    }
    return Road(name: name.joined(separator: " "), isAvenue: false, index: index)
  }

  private static func avenue(_ index: Int) -> Road {
    let number = index + 1
    let ending = (11...13).contains(number % 100) ? "th" : [1: "st", 2: "nd", 3: "rd"][number % 10] ?? "th"
    return Road(name: "\(number)\(ending) Avenue", isAvenue: true, index: index)
  }
}
