import BoltBase
import BoltKit
import BoltRouting
import BoltSystem

/// What lies too far from every working hydrant.
struct Cover {
  /// The farthest first.
  private(set) var far: [(hit: Hit, gap: Distance)] = []
  /// Only by road.
  private(set) var roads: [RoadCover.Gap]?

  init(of houses: [Hit], within meters: Double, byRoad: Bool, in binder: Binder) throws {
    func find(_ gap: (Hit) -> Distance?) -> [(hit: Hit, gap: Distance)] {
      houses.compactMap { hit in gap(hit).map { (hit, $0) } }.sorted { $0.gap.meters > $1.gap.meters }
    }
    guard byRoad else {
      let cover = try binder.marks().hydrantCover(meters: meters)
      far = find { $0.place.flatMap(cover.gap) }
      return
    }
    (far, roads) = try binder.marks(on: .roads).withRoadCover(meters: meters) { cover in
      if cover.offRoadCount > 0 {
        Console.warnOnce("Not counted: \(cover.offRoadCount.counted("hydrant")) by no road that is known.")
      }
      return (find(cover.gap), cover.gaps())
    }
  }
}

struct UncoveredRow: Encodable {
  let gap: RoadCover.Gap
  @Nullable var street: String?
  let sheet: String
  let meters: Double

  private enum CodingKeys: CodingKey { case street, sheet, meters }
  static let kind = "uncovered"

  init(_ gap: RoadCover.Gap) {
    self.gap = gap
    street = gap.street
    sheet = gap.sheet
    meters = gap.meters.rounded(places: 1)
  }

  static var columns: [CSV.Column<UncoveredRow>] {
    [.init("problem") { _ in kind }, .init("street", \.street), .init("sheet", \.sheet), .init("meters", \.meters)]
  }
}

func printUncovered(_ rows: [UncoveredRow], inFeet: Bool?) {
  func length(_ rows: [UncoveredRow]) -> String {
    Distance(meters: rows.map(\.meters).reduce(0, +)).inWordsForDriving(inFeet: inFeet)
  }
  guard !rows.isEmpty else { return }
  Console.print([("Roads without cover: \(length(rows))", .bold)])
  let byStreet = Dictionary(grouping: rows) { "\($0.sheet) \($0.street ?? "")" }.map { $0 }.naturallySorted(by: \.key)
  Console.print(table: byStreet.map { [$1[0].sheet, $1[0].street ?? "(unnamed)", length($1)] }, indent: "  ")
  Console.print()
}
