import BoltCore
import BoltModel

/// Traces roads and assigns numbers one page at a time, looking only at the pages around it, so that time grows
/// linearly with a binder and memory not at all.
final class Neighborhoods {
  struct Page {
    var record: PageRecord, hash: String
    /// Names of sheets that this one may refer to.
    var sheetNames = Set<String>()
  }

  private let pages: [Page], load: (Page) throws -> PageContent
  /// For each page, the pages that touch it and the way from each onto it.
  private var neighbors: [[(page: Int, onto: Transform)]] = []
  private var surveys: [Int: PageSurvey] = [:], traced: [[Int: [Road]]]

  /// How many sheet edges a street name is carried across.
  private static let depth = 3
  private static let mostRemembered = 700

  init(_ pages: [Page], load: @escaping (Page) throws -> PageContent) {
    (self.pages, self.load) = (pages, load)
    traced = Array(repeating: [:], count: Self.depth + 1)
    let boxes = pages.map { page in page.record.placement.map { $0(page.record.facts.frame.grown(by: 20)) } }
    var grid = SpatialGrid(side: boxes.compactMap { $0?.width }.median ?? 1)
    for (index, box) in boxes.enumerated() { if let box { grid.insert(index, at: box) } }
    neighbors = pages.indices.map { index in
      guard let box = boxes[index], let back = pages[index].record.placement?.inverse else { return [] }
      let touching = grid.items(near: box).filter { $0 != index && boxes[$0]?.touches(box) == true }
      return touching.prefix(24).compactMap { other in pages[other].record.placement.map { (other, $0.then(back)) } }
    }
  }

  /// For each page, a hash of everything its result depends on.
  var contexts: [Int] {
    var hashes = pages.map { page in
      var print = Fingerprint()
      for part in [page.hash, String(page.record.number)] + page.sheetNames.sorted() { print.mix(part) }
      return print
    }
    for _ in 0...Self.depth + 1 {
      hashes = pages.indices.map { index in
        var print = hashes[index]
        for (other, onto) in neighbors[index] {
          print.mix(hashes[other].value)
          print.mix(onto.e.whole)
          print.mix(onto.f.whole)
        }
        return print
      }
    }
    return hashes.map { Int(truncatingIfNeeded: $0.value) }
  }

  /// The pages in narrow strips, so that each one's surroundings are still remembered when it comes.
  func workOrder(_ chosen: [Int]) -> [Int] {
    let boxes = pages.map { page in page.record.placement?(page.record.facts.frame) ?? Rect() }
    let width = max(1, boxes.map(\.width).median ?? 1)
    let height = max(1, boxes.map(\.height).median ?? 1)
    func rank(_ page: Int) -> (Int, Int, Double) {
      ((boxes[page].x0 / width / 24).whole, (boxes[page].y0 / height).whole, boxes[page].x0)
    }
    return chosen.sorted { rank($0) < rank($1) }
  }

  func result(for page: Int) throws -> (survey: PageSurvey, roads: [Road], verdicts: [StreetAssigner.Verdict]) {
    if surveys.count > Self.mostRemembered { forgetFarthest(from: page) }
    let survey = try survey(page)
    let own = try roads(page, depth: Self.depth)
    let frame = pages[page].record.facts.frame
    guard !survey.numbers.isEmpty else { return (survey, own, []) }
    var houses = Self.houses(survey, onto: Transform())
    var around = own
    // Where numbers are few, more distant ones are worth hearing.
    let near = frame.grown(by: min(frame.width, frame.height) * (houses.count < 60 ? 1 : 0.2))
    for (other, onto) in neighbors[page] {
      houses += Self.houses(try self.survey(other), onto: onto).filter {
        near.contains($0.center) && !frame.contains($0.center)
      }
      around += try roads(other, depth: Self.depth).map { $0.moved(by: onto) }.filter {
        !$0.points.allSatisfy(frame.contains)
      }
    }
    let verdicts = StreetAssigner.assign(houses, count: survey.numbers.count, roads: around, frame: frame)
    return (survey, own, survey.doubtingHeadings(verdicts))
  }

  private func forgetFarthest(from page: Int) {
    func center(_ page: Int) -> Point {
      pages[page].record.placement?(pages[page].record.facts.frame.center) ?? Point(.infinity, 0)
    }
    for far in surveys.keys.sorted(by: { center($0).distance(to: center(page)) > center($1).distance(to: center(page)) }
    ).prefix(Self.mostRemembered / 4) {
      surveys[far] = nil
      for depth in traced.indices { traced[depth][far] = nil }
    }
  }

  private func survey(_ page: Int) throws -> PageSurvey {
    if let known = surveys[page] { return known }
    let survey = PageSurvey(
      try load(pages[page]), frame: pages[page].record.facts.frame, sheetNames: pages[page].sheetNames)
    surveys[page] = survey
    return survey
  }

  private func roads(_ page: Int, depth: Int) throws -> [Road] {
    if let known = traced[depth][page] { return known }
    var roads: [Road]
    if depth == 0 {
      let styles = try neighbors[page].reduce(try survey(page).roadStyles) { $0.union(try survey($1.page).roadStyles) }
      roads = try survey(page).roads(styles: styles)
      RoadTracer.spreadNames(&roads)
    } else {
      roads = try self.roads(page, depth: depth - 1)
      let facts = pages[page].record.facts
      if roads.contains(where: { $0.name == nil || $0.doubt > 0.1 }) {
        let others = try neighbors[page].flatMap { other, onto in
          try self.roads(other, depth: depth - 1).map { $0.moved(by: onto) }
        }
        RoadTracer.borrowNames(
          &roads, from: others, frame: facts.frame,
          slack: facts.georeference.map { max(2.5, 1.5 / $0.metersPerPoint) } ?? 4)
      }
    }
    traced[depth][page] = roads
    return roads
  }

  private static func houses(_ survey: PageSurvey, onto: Transform) -> [StreetAssigner.House] {
    let readsRanges = survey.readsRanges
    return survey.numbers.map { number in
      let label = number.label
      return StreetAssigner.House(
        value: number.number.value(readsRanges: readsRanges), center: onto(label.rect.center),
        direction: onto.step(Point(degrees: label.angle)).unit, size: label.size)
    }
  }

}

extension PageSurvey {
  /// Whether 30-34 is a range here. Where most numbers have a hyphen, as in Queens, it is one number.
  var readsRanges: Bool { numbers.count { $0.number.key.has("-") } * 3 <= numbers.count }
}
