import BoltBase
import BoltJobs
import BoltPlaces

/// Traces roads and assigns numbers one page at a time, looking only at the pages around it, so that time grows
/// linearly with a binder and memory not at all.
final class Neighborhoods {
  struct Member {
    let page: MapPage
    let fileHash: String
    /// Names of sheets that this one may refer to.
    let sheetNames: Set<String>
    /// Stands for how its picture was read.
    var reading = ""
    var isDeclared = false

    /// A hash of everything that its features depend on.
    var key: Int {
      var print = Fingerprint()
      for part in [fileHash, reading, String(page.number)] + sheetNames.sorted() { print.mix(part) }
      return print.key
    }
  }

  /// All that was made of one page. There is a verdict for each of the page's numbers.
  struct Reading {
    let features: PageFeatures
    let roads: [Road]
    /// Its roads show which crossings are junctions, and look like a network of streets.
    let isNetwork: Bool
    var verdicts: [StreetAssigner.Verdict] = []
  }

  private let members: [Member]
  private let load: (Member) throws -> PageContent
  private let findings: any PageFindings
  /// For each page, a hash of everything that its traced roads depend on.
  private var roadKeys: [Int] = []
  /// For each page, the pages that touch it and the way from each onto it.
  private var neighbors: [[(page: Int, onto: Transform)]] = []
  private var featuresByPage: [Int: PageFeatures] = [:]
  private var roadStyles: [Int: RoadStyles] = [:]
  /// By the number of sheet edges that names have been carried across, and then by page.
  private var traced: [[Int: [Road]]]

  /// How many sheet edges a street name is carried across.
  private static let depth = 3
  /// In points: frames this close count as touching.
  private static let gapBetweenFrames = 20.0
  private static let mostNeighbors = 24
  /// Together these keep all that a strip's next page needs in memory.
  private static let mostRemembered = 700, pagesAcrossStrip = 24.0
  /// With fewer numbers than this on a page, more distant ones are worth hearing.
  private static let fewNumbers = 60
  /// As shares of the roads' length.
  private static let leastNamed = 0.25, leastNamedIfThin = 0.33

  init(
    _ members: [Member], findings: any PageFindings = FreshFindings(), load: @escaping (Member) throws -> PageContent
  ) {
    self.findings = findings
    self.members = members
    self.load = load
    traced = Array(repeating: [:], count: Self.depth + 1)
    let boxes = members.map { $0.page.placement?($0.page.frame.grown(by: Self.gapBetweenFrames)) }
    var grid = SpatialGrid(side: boxes.compactMap { $0?.width }.median ?? 1)
    for (index, box) in boxes.enumerated() { if let box { grid.insert(index, at: box) } }
    neighbors = members.indices.map { index in
      guard let box = boxes[index], let back = members[index].page.placement?.inverse else { return [] }
      let touching = grid.items(near: box).filter { other in
        // A series of details stands by itself: the cells over it are too coarse to tell its roads apart.
        let isOfSameLevel = (members[other].page.core == nil) == (members[index].page.core == nil)
        return other != index && isOfSameLevel && boxes[other]?.touches(box) == true
      }
      return touching.prefix(Self.mostNeighbors).compactMap { other in
        members[other].page.placement.map { (other, $0.then(back)) }
      }
    }
  }

  /// For each page, a hash of everything its result depends on. A changed road reaches five pages away, a changed number
  /// one, and any other change only its own page.
  func contexts() throws -> [Int] {
    let keys = members.map(\.key)
    var influences = keys.map { PageFeatures.Influence(roads: $0, houses: $0) }
    for page in workOrder(members.indices.filter { !members[$0].isDeclared }) {
      influences[page] = try findings.finding(keys[page]) {
        makeRoom(near: page)
        return try features(page).influence
      }
    }
    roadKeys = zip(members, influences).map { member, influence in
      var print = Fingerprint()
      print.mix(influence.roads)
      print.mix(record: member.page.frame)
      print.mix(Self.slack(on: member.page).bitPattern)
      return print.key
    }
    // Road styles reach one page farther than names.
    for _ in 0...Self.depth { roadKeys = mixedWithNeighbors(roadKeys) }
    let around = mixedWithNeighbors(zip(roadKeys, influences).map { $0 ^ $1.houses })
    return members.indices.map { members[$0].isDeclared ? keys[$0] : keys[$0] &+ around[$0] }
  }

  /// Those of the findings that this edition can use, once its contexts are known.
  var findingKeys: Set<Int> { Set(members.map(\.key) + roadKeys) }

  private func mixedWithNeighbors(_ hashes: [Int]) -> [Int] {
    members.indices.map { index in
      var print = Fingerprint()
      print.mix(hashes[index])
      for (other, onto) in neighbors[index] {
        print.mix(hashes[other])
        for factor in [onto.a, onto.b, onto.c, onto.d] { print.mix((factor * 1000).whole) }
        print.mix(onto.e.whole)
        print.mix(onto.f.whole)
      }
      return print.key
    }
  }

  /// The pages in narrow strips, so that each one's surroundings are still remembered when it comes.
  func workOrder(_ chosen: [Int]) -> [Int] {
    let boxes = members.map { $0.page.placement?($0.page.frame) ?? Rect() }
    let width = max(1, boxes.map(\.width).median ?? 1)
    let height = max(1, boxes.map(\.height).median ?? 1)
    func rank(_ page: Int) -> (strip: Int, row: Int, x: Double) {
      ((boxes[page].x0 / width / Self.pagesAcrossStrip).whole, (boxes[page].y0 / height).whole, boxes[page].x0)
    }
    return chosen.sorted { rank($0) < rank($1) }
  }

  /// Nil unless Bolt made the page, which then needs no reading.
  func declaredMap(of page: Int) throws -> DeclaredMap? {
    members[page].isDeclared ? try load(members[page]).declared : nil
  }

  func reading(of page: Int) throws -> Reading {
    makeRoom(near: page)
    var reading = try Reading(
      features: features(page), roads: roads(page, depth: Self.depth),
      isNetwork: styles(around: page).showsJunctions && areNamedAsStreets(around: page))
    guard !reading.features.numbers.isEmpty else { return reading }
    let frame = members[page].page.frame
    var houses = Self.houses(reading.features, onto: Transform())
    var roadsAround = reading.roads
    let earshot = frame.grown(by: min(frame.width, frame.height) * (houses.count < Self.fewNumbers ? 1 : 0.2))
    for (other, onto) in neighbors[page] {
      let theirHouses = Self.houses(try features(other), onto: onto)
      houses += theirHouses.filter { earshot.contains($0.center) && !frame.contains($0.center) }
      let theirRoads = try roads(other, depth: Self.depth).map { $0.moved(by: onto) }
      roadsAround += theirRoads.filter { !$0.points.allSatisfy(frame.contains) }
    }
    let verdicts = StreetAssigner.assign(
      houses, count: reading.features.numbers.count, roads: roadsAround, frame: frame)
    reading.verdicts = reading.features.doubtingSeconds(reading.features.doubtingHeadings(verdicts))
    return reading
  }

  /// Names reach most of a network of streets, but only a little of a fabric of lots.
  private func areNamedAsStreets(around page: Int) throws -> Bool {
    // Around its corners a lot line takes a name too, so of thin lines only the sure names count.
    let (leastShare, mostDoubt) =
      try styles(around: page).areThin
      ? (Self.leastNamedIfThin, Road.Doubt.unsure) : (Self.leastNamed, Road.Doubt.limit)
    func areNamed(on pages: [Int]) throws -> Bool {
      let drawn = try pages.flatMap { try roads($0, depth: Self.depth) }.filter { !$0.isGuessed && !$0.isNarrow }
      let named = drawn.filter { $0.name != nil && $0.doubt < mostDoubt }
      return named.map(\.points.length).reduce(0, +) >= leastShare * drawn.map(\.points.length).reduce(0, +)
    }
    return try areNamed(on: [page]) || areNamed(on: [page] + neighbors[page].map(\.page))
  }

  private func makeRoom(near page: Int) {
    guard featuresByPage.count > Self.mostRemembered else { return }
    func center(_ index: Int) -> Point {
      members[index].page.placement?(members[index].page.frame.center) ?? Point(.infinity, 0)
    }
    let here = center(page)
    let farthestFirst = featuresByPage.keys.sorted { center($0).distance(to: here) > center($1).distance(to: here) }
    for far in farthestFirst.prefix(Self.mostRemembered / 4) {
      featuresByPage[far] = nil
      roadStyles[far] = nil
      for depth in traced.indices { traced[depth][far] = nil }
    }
  }

  private func features(_ page: Int) throws -> PageFeatures {
    if let known = featuresByPage[page] { return known }
    let member = members[page]
    let features = PageFeatures(try load(member), frame: member.page.frame, sheetNames: member.sheetNames)
    featuresByPage[page] = features
    return features
  }

  private func roads(_ page: Int, depth: Int) throws -> [Road] {
    if let known = traced[depth][page] { return known }
    func trace() throws -> [Road] { try depth == 0 ? ownRoads(page) : roadsWithBorrowedNames(page, depth: depth) }
    let roads =
      try depth == Self.depth && !roadKeys.isEmpty ? findings.finding(roadKeys[page], workOut: trace) : trace()
    traced[depth][page] = roads
    return roads
  }

  private func styles(around page: Int) throws -> RoadStyles {
    if let known = roadStyles[page] { return known }
    let styles = RoadStyles(try ([page] + neighbors[page].map(\.page)).map { try features($0).styleEvidence })
    roadStyles[page] = styles
    return styles
  }

  private func ownRoads(_ page: Int) throws -> [Road] {
    var roads = try features(page).roads(styles: styles(around: page))
    RoadTracer.spreadNames(&roads)
    return roads
  }

  private func roadsWithBorrowedNames(_ page: Int, depth: Int) throws -> [Road] {
    var roads = try self.roads(page, depth: depth - 1)
    let mayGainAName = roads.contains { $0.name == nil || $0.doubt > 0.1 }
    guard mayGainAName else { return roads }
    let others = try neighbors[page].flatMap { other, onto in
      try self.roads(other, depth: depth - 1).map { $0.moved(by: onto) }
    }
    RoadTracer.borrowNames(
      &roads, from: others, frame: members[page].page.frame, slack: Self.slack(on: members[page].page))
    return roads
  }

  /// How far apart, in points, two sheets may place the same spot. The grid alone places them less exactly.
  static func slack(on page: MapPage) -> Double {
    let metersOfError = 1.5
    let least = 2.5
    return page.georeference.map { max(least, metersOfError / $0.metersPerPoint) } ?? (page.isFitted ? least : 4)
  }

  private static func houses(_ features: PageFeatures, onto: Transform) -> [HouseSite] {
    let readsRanges = features.readsRanges
    return features.numbers.map { number in
      let label = number.label
      return HouseSite(
        value: number.number.value(readsRanges: readsRanges), center: onto(label.rect.center),
        direction: onto.step(Point(degrees: label.angle)).unit, size: label.size)
    }
  }
}

extension PageFeatures {
  /// Whether 30-34 is a range here. Where most numbers have a hyphen, as in Queens, it is one number.
  var readsRanges: Bool { numbers.count { $0.number.key.has("-") } * 3 <= numbers.count }
}
