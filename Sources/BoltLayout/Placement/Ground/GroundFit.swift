import BoltBase

/// Puts a group of sheets on the ground by one source's correspondences, or says why not.
struct GroundFit {
  struct Place {
    let anchors: [Placement.Anchor]
    let source: PlacedBy
    /// How many of the sheet's own correspondences agree, and how many of its group's.
    let ownCount: Int, groupCount: Int
    /// In meters: how far off its worst corner probably is.
    let error: Double
  }

  /// By sheet.
  private(set) var places: [Int: Place] = [:]
  /// By sheet: why it got no place.
  private(set) var refusals: [Int: String] = [:]
  /// Sheets whose own correspondences put them elsewhere than their group lies.
  private(set) var disputed = Set<Int>()
  /// The control points that were left out.
  private(set) var problems: [String] = []

  private let correspondences: GroundCorrespondences
  private let sheets: [SheetEvidence]
  private let plane: LocalPlane
  private var isByHand: Bool { correspondences.source == .points && !correspondences.isSettled }

  /// In meters: a label may stand this far from its address point, and a drawn junction from the centerlines'.
  private static let houseTolerance = 15.0, junctionTolerance = 8.0
  /// As a share of a sheet's diagonal: how far off a control point may be picked, and an anchor may lie.
  private static let pointTolerance = 0.008
  private static let fewestHouses = 6, fewestOthers = 3
  /// The share that must agree: of the correspondences, and of all that the agreeing sheets show.
  private static let shareOfCorrespondences = 0.6, shareOfChances = 0.25
  /// A sheet's worst corner may be uncertain by this many meters, or by this share of its diagonal.
  private static let mostError = (meters: 3.0, share: 0.003), mostErrorByHand = (meters: 8.0, share: 0.015)
  /// In points: no correspondence is taken to be more exact.
  private static let leastMiss = 0.3
  /// As a share of its diagonal: a sheet whose own fit differs from its group's by more is in dispute.
  private static let mostDrift = 0.05

  /// Nil if the source says nothing of these sheets.
  init?(_ group: SheetGroup, correspondences: GroundCorrespondences, sheets: [SheetEvidence]) {
    let all = group.sheets.flatMap { correspondences.sightings[$0] ?? [] }.flatMap(\.places)
    guard let origin = all.middle else { return nil }
    self.correspondences = correspondences
    self.sheets = sheets
    plane = LocalPlane(around: origin)
    if !fit(group), group.placements.count > 1 {
      problems = []
      for sheet in group.sheets where correspondences.sightings[sheet]?.isEmpty == false { fit(Self.alone(sheet)) }
    }
  }

  private static func alone(_ sheet: Int) -> SheetGroup { SheetGroup(placements: [sheet: Transform()]) }

  @discardableResult private mutating func fit(_ group: SheetGroup) -> Bool {
    let all = pooledCorrespondences(of: group)
    guard let consensus = sound(Consensus(all), among: all) else {
      for sheet in group.sheets { refusals[sheet] = refusal(of: all) }
      return false
    }
    if isByHand {
      problems += all.filter { $0.tiePoint(under: consensus.transform) == nil }.map { stray($0, from: consensus) }
    }
    let ownCounts = consensus.agreeing.map(\.sheet).tally
    for (sheet, toPlane) in group.placements.sorted(by: { $0.key < $1.key }) {
      refusals[sheet] = nil
      let ownCount = ownCounts[sheet, default: 0]
      let isOutvoted = group.placements.count > 1 && ownCount * 2 < correspondences.sightings[sheet]?.count ?? 0
      if isOutvoted, settleByItself(sheet, against: toPlane.then(consensus.transform)) { continue }
      keep(sheet, by: consensus, from: toPlane, ownCount: ownCount)
    }
    return true
  }

  /// Returns whether its own correspondences agree on a place.
  private mutating func settleByItself(_ sheet: Int, against groups: Transform) -> Bool {
    let own = pooledCorrespondences(of: Self.alone(sheet))
    guard let consensus = sound(Consensus(own), among: own) else { return false }
    let frame = sheets[sheet].page.frame
    let gap = consensus.transform.gap(to: groups, over: frame)
    if gap < Self.mostDrift * frame.diagonal * groups.scale {
      keep(sheet, by: consensus, from: Transform(), ownCount: consensus.agreeing.count)
    } else {
      disputed.insert(sheet)
      refusals[sheet] =
        "its \(correspondences.source.inWords) put it \(gap.whole) m from where its lines fit the other sheets"
    }
    return true
  }

  private mutating func keep(_ sheet: Int, by consensus: Consensus, from toPlane: Transform, ownCount: Int) {
    let frame = sheets[sheet].page.frame
    let toGround = toPlane.then(consensus.transform)
    let leverage = frame.corners.map { consensus.tiePoints.leverage(at: toPlane($0)) }.max() ?? 0
    let error =
      leverage * max(consensus.error, correspondences.isSettled ? 0 : Self.leastMiss * consensus.transform.scale)
    let limit = isByHand ? Self.mostErrorByHand : Self.mostError
    guard error <= max(limit.meters, limit.share * frame.diagonal * toGround.scale) else {
      refusals[sheet] =
        "the \(correspondences.source.inWords) fix it only to about \(error.whole) m; control points near its corners would do"
      return
    }
    places[sheet] = Place(
      anchors: sheets[sheet].anchorPoints.map { Placement.Anchor($0, at: plane.place(of: toGround($0))) },
      source: correspondences.source, ownCount: ownCount, groupCount: consensus.agreeing.count, error: error)
  }

  /// In the group's plane.
  private func pooledCorrespondences(of group: SheetGroup) -> [Correspondence] {
    let sighted = group.placements.sorted { $0.key < $1.key }.flatMap { sheet, toPlane in
      (correspondences.sightings[sheet] ?? []).map { (sheet: sheet, toPlane: toPlane, sighting: $0) }
    }
    let scale = usualScale(
      of: sighted.sample(50).map {
        TiePoint(from: $0.toPlane($0.sighting.point), to: plane.point(of: $0.sighting.places[0]))
      })
    return sighted.map { sheet, toPlane, sighting in
      let byHand = Self.pointTolerance * sheets[sheet].page.frame.diagonal * toPlane.scale * scale
      let matched = correspondences.source == .addresses ? Self.houseTolerance : Self.junctionTolerance
      return Correspondence(
        sheet: sheet, point: toPlane(sighting.point), targets: sighting.places.map(plane.point),
        tolerance: isByHand || correspondences.isSettled ? byHand : matched, subject: sighting.subject)
    }
  }

  /// The lowest third, since one far-off place makes all of its pairs too large.
  private func usualScale(of tiePoints: [TiePoint]) -> Double {
    let scales = tiePoints.indices.flatMap { later in
      tiePoints[..<later].compactMap { [$0, tiePoints[later]].similarity?.scale }
    }
    .sorted()
    return scales.isEmpty ? 1 : scales[(scales.count - 1) / 3]
  }

  private func sound(_ consensus: Consensus?, among all: [Correspondence]) -> Consensus? {
    guard let consensus else { return nil }
    let count = consensus.agreeing.count
    guard count >= fewest, Double(count) >= Self.shareOfCorrespondences * Double(all.count) else { return nil }
    guard !isByHand, !correspondences.isSettled else { return consensus }
    // One row of houses, taken for the next street's, would agree on a wrong place.
    let chances = consensus.agreeing.map(\.sheet).distinct.reduce(0) { $0 + correspondences.chances[$1, default: 0] }
    let isBroad =
      Set(consensus.agreeing.map(\.subject)).count > 1 && Double(count) >= Self.shareOfChances * Double(chances)
    return isBroad ? consensus : nil
  }

  private var fewest: Int {
    correspondences.source == .addresses && !correspondences.isSettled ? Self.fewestHouses : Self.fewestOthers
  }

  private func refusal(of all: [Correspondence]) -> String {
    guard isByHand else {
      let things =
        correspondences.source == .addresses
        ? "house numbers" : correspondences.isSettled ? "placed sheets" : "junctions"
      return "too few of its \(things) agree with the \(correspondences.source.inWords) on one place"
    }
    guard all.count >= fewest else {
      return "it takes \(fewest) control points to check one another, and it has \(all.count)"
    }
    return "the control points at \(all.map(\.subject).listed()) contradict each other. "
      + "Check them, and that y counts down from the top of the page"
  }

  private func stray(_ correspondence: Correspondence, from consensus: Consensus) -> String {
    let miss = consensus.transform(correspondence.point).distance(to: correspondence.targets[0])
    return
      "\(correspondence.subject): it lies \(miss.whole) m from where the other control points put it, and was left out. Check it."
  }
}
