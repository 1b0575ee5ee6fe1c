import TestSupport
import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltLayout
@testable import BoltPlaces
@testable import BoltSystem

/// A row of eight pages along one street, which only the first and the last name.
struct NeighborhoodsTests {
  private final class Kept: PageFindings {
    private var records: [Int: [UInt8]] = [:]

    func finding<Finding: Packable>(_ key: Int, workOut: () throws -> Finding) throws -> Finding {
      if let known = records[key].flatMap(Finding.init(packed:)) { return known }
      let finding = try workOut()
      records[key] = finding.packed
      return finding
    }
  }

  private static let row = (0..<8).map { position in
    var page = PageContent()
    page.strokes = [.level(y: 100)]
    page.labels = (1...6).map {
      Label("\(100 * position + 2 * $0)", at: Point(80 * Double($0), 80), style: Style.number)
    }
    if position == 0 || position == 7 { page.labels.append(Label("ASH ST", at: Point(300, 100))) }
    return page
  }

  private func neighborhoods(of contents: [PageContent], findings: any PageFindings) -> Neighborhoods {
    let members = contents.indices.map { position in
      var page = MapPage()
      page.sheet = String(position)
      page.frame = pageFrame
      page.placement = Transform(1, 0, 0, 1, pageFrame.width * Double(position), 0)
      return Neighborhoods.Member(page: page, fileHash: SHA256.hex(of: contents[position].packed), sheetNames: [])
    }
    return Neighborhoods(members, findings: findings) { contents[Int($0.page.sheet) ?? 0] }
  }

  private func summary(of page: Int, in neighborhoods: Neighborhoods) throws -> String {
    let reading = try neighborhoods.reading(of: page)
    let verdicts = reading.verdicts.map { "\($0.isSure) \($0.streets.map { "\($0.name.text) \($0.cost)" })" }
    return "\(verdicts) \(reading.roads.packed) \(reading.features.landmarks.packed)"
  }

  private static func change(_ sort: String, of page: inout PageContent) {
    switch sort {
    case "landmark": page.labels.append(Label("NEW SCHOOL", at: Point(300, 400), style: Style.other))
    case "number": page.labels[2].text = "7001"
    case "name": page.labels.append(Label("ELM ST", at: Point(520, 100)))
    default: page.strokes = [Stroke(points: [Point(0, 100), Point(400, 100)], width: 10, style: Style.road)]
    }
  }

  @Test(arguments: [("landmark", 1), ("number", 2), ("name", 6), ("road", 6)])
  func aChangeReachesOnlyAsFarAsItCanMatter(sort: String, pageCount: Int) throws {
    var changed = Self.row
    Self.change(sort, of: &changed[0])
    let contexts = try [Self.row, changed].map { try neighborhoods(of: $0, findings: FreshFindings()).contexts() }
    #expect(zip(contexts[0], contexts[1]).map { $0 != $1 } == (0..<8).map { $0 < pageCount })
  }

  @Test(arguments: 0..<6) func anEditionIsReadAsIfNoneHadGoneBefore(seed: Int) throws {
    var random = Seeded(seed)
    var contents = Self.row
    let kept = Kept()
    var index: [Int: String] = [:]
    for _ in 0..<5 {
      let (later, fresh) = (
        neighborhoods(of: contents, findings: kept), neighborhoods(of: contents, findings: FreshFindings())
      )
      for (page, context) in try later.contexts().enumerated() {
        index[context] = try index[context] ?? summary(of: page, in: later)
        #expect(try index[context] == summary(of: page, in: fresh))
      }
      Self.change(
        random.pick(["landmark", "number", "name", "road"]), of: &contents[.random(in: 0..<8, using: &random)])
    }
  }

  @Test func aHouseOnACrowdedStreetIsComparedWithThoseAroundIt() {
    var random = Seeded(1)
    let houses = (0..<1000).map { Point(Double($0), Double($0) / 2 + random.number(-5...5)) }.shuffled(using: &random)
    let run = StreetRun(houses) { $0 }
    for house in houses.prefix(50) {
      let neighbors = Set(run.neighbors(of: house))
      #expect(neighbors.count == 200)
      #expect(neighbors.isSuperset(of: houses.filter { $0.distance(to: house) < 90 }))
    }
  }
}
