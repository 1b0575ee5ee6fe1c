import BoltBase
import BoltJobs
import BoltPlaces
import BoltSystem

/// What is known of a binder's place from outside it.
package struct PlacingInputs {
  /// By sheet: the N of its scale of 1:N.
  package var scales: [String: Double] = [:]
  package var addresses: [AddressPoint]?
  package var centerlines: [Centerline]?
  package var points: [ControlPoint]?

  package init() {}
}

/// Finds where a binder's maps lie: first on one another, by the lines that they share, and then each group of them on
/// the ground. Whatever is in doubt stays without a place.
package struct Placing {
  package struct Outcome {
    /// Nil if nothing was found that needs keeping.
    package var placement: Placement?
    /// What speaks for its place, in words.
    package var evidence: [String] = []
    /// How well it fits: on the ground in meters, and to other sheets in its own points.
    package var errorInMeters: Double?, errorInPoints: Double?
    /// Why it is not among the fitted sheets, and why it is not on the ground.
    package var whyApart: String?, whyOffGround: String?
  }

  /// By the sheets' names.
  package private(set) var outcomes: [String: Outcome] = [:]
  /// Inputs that contradict each other.
  package private(set) var problems: [String] = []

  private let sheets: [SheetEvidence]
  private let drawingCounts: [String: Int]
  private var groups: [SheetGroup]
  private var results: [Outcome]
  private var grounds: [Int: GroundFit.Place] = [:]
  /// The overview, if only the names on it place it.
  private var placedByNames: Int?

  /// Scales that were given may differ from the fit by this share, since printed ones are rounded.
  private static let scaleTolerance = 0.05
  private static let fewestNames = 4
  /// As a share of a sheet's shorter side: how far from its middle the overview may print its name.
  private static let nameTolerance = 0.3

  /// `maps` are whole sheets, and `content` gives that of a first page.
  package init(
    _ maps: [Sheet], overview: String?, inputs: PlacingInputs, reporter: Reporter = Reporter(),
    content: (Sheet) throws -> PageContent
  ) throws {
    func progress(_ task: String) -> (Int) -> Void {
      { reporter.onProgress(Progress(task, done: $0, total: maps.count)) }
    }
    sheets = try SheetEvidence.all(of: maps, content: content, onProgress: progress("Tracing"))
    drawingCounts = maps.map(\.drawingHash).tally
    let lines = sheets.map(\.lines)
    let adjustment = BlockAdjustment(lines, matches: SheetMatch.all(among: lines, onProgress: progress("Fitting")))
    groups = adjustment.groups.map(Self.inUsualUnits)
    results = sheets.map { _ in Outcome() }
    explain(adjustment)
    if let overview = maps.firstIndex(where: { $0.name == overview }) { placeByNames(overview) }
    putOnGround(inputs)
    for (rank, group) in groups.enumerated() { record(group, isMain: rank == 0, scales: inputs.scales) }
    outcomes = Dictionary(uniqueKeysWithValues: zip(maps.map(\.name), results))
  }

  /// The same group in a plane that is the page of a sheet of the usual scale and turn.
  private static func inUsualUnits(_ group: SheetGroup) -> SheetGroup {
    let byScale = group.sheets.compactMap { group.placements[$0] }.sorted { $0.scale < $1.scale }
    let usual = byScale[(byScale.count - 1) / 2].scale
    func turn(_ placement: Transform) -> Int { placement.step(Point(1, 0)).degrees.whole }
    let usualTurn = byScale.map(turn).commonest
    let model = byScale.filter { turn($0) == usualTurn }.least { abs($0.scale - usual) } ?? Transform()
    let unit = model.scale / usual
    return SheetGroup(
      placements: group.placements.mapValues { $0.then(model.inverse).then(Transform(unit, 0, 0, unit, 0, 0)) })
  }

  private func names(_ indices: [Int]) -> String { indices.map { sheets[$0].page.sheet }.listed(most: 4) }

  private mutating func explain(_ adjustment: BlockAdjustment) {
    for (rank, group) in groups.enumerated() {
      for sheet in group.sheets {
        let matches = adjustment.matches[sheet, default: []].sorted { $0.strength > $1.strength }
        results[sheet].errorInPoints = adjustment.error(of: sheet, in: group)
        if !matches.isEmpty {
          let count = matches.map(\.strength).reduce(0, +)
          results[sheet].evidence = ["\(count) points shared with \(names(matches.map { $0.partner(of: sheet) }))"]
        }
        if let others = adjustment.disputed[sheet] {
          results[sheet].whyApart = "its lines and those of \(names(others)) disagree about where it lies"
        } else if sheets[sheet].lines.patterns.isEmpty {
          let isPicture = sheets[sheet].page.lettering == .pixels
          results[sheet].whyApart =
            isPicture ? "it is a picture, with no lines to match" : "it draws no lines to match, and may be no map"
        } else if matches.isEmpty {
          results[sheet].whyApart = "no other sheet surely draws the same lines"
        } else if rank > 0 {
          results[sheet].whyApart = "it is in a set of \(group.sheets.count) that fit one another, but not the rest"
        }
      }
    }
  }

  /// An overview may share no line with its sheets, but it prints their names where they lie.
  private mutating func placeByNames(_ overview: Int) {
    guard let main = groups.first, main.placements[overview] == nil,
      let own = groups.firstIndex(where: { $0.sheets == [overview] })
    else { return }
    let members = Dictionary(
      uniqueKeysWithValues: main.placements.map { (sheets[$0].page.sheet, $1(sheets[$0].page.frame)) })
    let correspondences = sheets[overview].printedNames.compactMap { label in
      members[label.text].map {
        Correspondence(
          sheet: overview, point: label.rect.center, targets: [$0.center],
          tolerance: Self.nameTolerance * min($0.width, $0.height))
      }
    }
    guard let consensus = Consensus(correspondences),
      consensus.agreeing.count >= max(Self.fewestNames, correspondences.count * 2 / 3)
    else { return }
    groups.remove(at: own)
    groups[0].placements[overview] = consensus.transform
    placedByNames = overview
    results[overview] = Outcome(
      evidence: ["\(consensus.agreeing.count) of the \(correspondences.count) sheets' names on it"],
      errorInPoints: consensus.error / consensus.transform.scale)
  }

  // MARK: The ground

  /// Each sheet takes its place from the first source that gives it one.
  private mutating func putOnGround(_ inputs: PlacingInputs) {
    let fresh = [
      inputs.points.map { GroundCorrespondences($0, sheets: sheets) },
      GroundCorrespondences(.georeferencing, sheets: sheets, known: \.ownGeoreference),
      inputs.addresses.map { GroundCorrespondences($0, sheets: sheets) },
      inputs.centerlines.map { GroundCorrespondences($0, sheets: sheets) },
    ].compactMap { $0 }
    let earlier = sheets.compactMap { $0.earlier?.anchors == nil ? nil : $0.earlier?.placedBy }.distinct.map { source in
      GroundCorrespondences(source, sheets: sheets) { $0.earlier?.placedBy == source ? $0.earlier?.georeference : nil }
    }
    var disputed = Set<Int>()
    for (position, correspondences) in (fresh + earlier).enumerated() {
      for group in groups {
        let open = group.sheets.filter {
          grounds[$0] == nil && sheets[$0].ownGeoreference == nil && !disputed.contains($0)
        }
        guard !open.isEmpty else { continue }
        let fit = GroundFit(group, correspondences: correspondences, sheets: sheets)
        problems += fit?.problems ?? []
        disputed.formUnion(fit?.disputed ?? [])
        for sheet in open { take(fit, for: sheet, from: correspondences, isEarlier: position >= fresh.count) }
      }
    }
    for sheet in disputed where sheets[sheet].ownGeoreference == nil {
      results[sheet].whyApart = results[sheet].whyOffGround
      for index in groups.indices { groups[index].placements[sheet] = nil }
    }
  }

  private mutating func take(
    _ fit: GroundFit?, for sheet: Int, from correspondences: GroundCorrespondences, isEarlier: Bool
  ) {
    guard let place = fit?.places[sheet] else {
      let unmentioned =
        correspondences.isSettled ? nil : "the \(correspondences.source.inWords) have nothing that it shows"
      let refusal = fit?.refusals[sheet]
      let isTelling = refusal != nil && (results[sheet].whyOffGround == nil || fit?.disputed.contains(sheet) == true)
      results[sheet].whyOffGround = isTelling ? refusal : results[sheet].whyOffGround ?? unmentioned
      // An earlier run may still place it, so a contradiction has to be told now.
      if correspondences.source == .points, !correspondences.isSettled, correspondences.sightings[sheet] != nil,
        let refusal
      {
        problems.append("\(sheets[sheet].page.sheet): \(refusal).")
      }
      return
    }
    grounds[sheet] = place
    results[sheet].whyOffGround = nil
    guard !correspondences.isSettled else {
      return results[sheet].evidence.append(
        isEarlier ? "on the ground as before" : "on the ground by georeferenced sheets")
    }
    results[sheet].errorInMeters = place.error
    let things = correspondences.source == .centerlines ? "junctions" : correspondences.source.inWords
    let others = place.groupCount - place.ownCount
    results[sheet].evidence.insert(
      "\(place.ownCount) \(things)\(others > 0 ? " (\(others) on joined sheets)" : "")", at: 0)
  }

  // MARK: Results

  private mutating func record(_ group: SheetGroup, isMain: Bool, scales: [String: Double]) {
    let given = group.sheets.compactMap { sheet in scales[sheets[sheet].page.sheet].map { (sheet, $0) } }
    let remembered = group.sheets.compactMap { sheet in sheets[sheet].earlier?.givenScale.map { (sheet, $0) } }
    var stated = Dictionary(uniqueKeysWithValues: given.isEmpty ? remembered : given)
    let unit = metersPerUnit(of: group, from: stated)
    if unit == nil { stated = [:] }
    for (sheet, toPlane) in group.placements {
      var placement = Placement(of: sheets[sheet].sheet)
      if isMain, group.placements.count > 1 {
        placement.transform = [toPlane.a, toPlane.b, toPlane.c, toPlane.d, toPlane.e, toPlane.f].map {
          $0.rounded(places: 7)
        }
        placement.placedBy = sheet == placedByNames ? .names : .drawing
      }
      if let ground = grounds[sheet] {
        placement.anchors = ground.anchors
        placement.placedBy = ground.source == .georeferencing ? .drawing : ground.source
      }
      placement.metersPerPoint = unit.map { ($0 * toPlane.scale).rounded(places: 7) }
      placement.givenScale = stated[sheet]
      guard placement != Placement(of: sheets[sheet].sheet) else { continue }
      placement.hasTwin = drawingCounts[placement.drawing, default: 0] > 1
      results[sheet].placement = placement
    }
  }

  /// By the ground, or else by the scales that were given, if they agree.
  private mutating func metersPerUnit(of group: SheetGroup, from scales: [Int: Double]) -> Double? {
    func perUnit(_ meters: Double, on sheet: Int) -> Double { meters / (group.placements[sheet]?.scale ?? 1) }
    let byGround = group.sheets.compactMap { sheet -> Double? in
      var placement = Placement(of: sheets[sheet].sheet)
      placement.anchors = grounds[sheet]?.anchors
      return (sheets[sheet].ownGeoreference ?? placement.georeference).map { perUnit($0.metersPerPoint, on: sheet) }
    }.median
    let stated = scales.sorted { $0.key < $1.key }.map {
      (sheet: $0, unit: perUnit($1 * Scale.metersPerPointOfPaper, on: $0))
    }
    guard let unit = byGround ?? stated.first?.unit else { return nil }
    let wrong = stated.filter { abs($0.unit / unit - 1) > Self.scaleTolerance }
    for (sheet, own) in wrong {
      let given = scales[sheet, default: 0]
      let witness = byGround == nil ? "the scale of \(names([stated[0].sheet]))" : "the ground"
      problems.append(
        "--scale \(names([sheet]))=1:\(given.plain): \(witness) makes it 1:\((given * unit / own).whole). Give one scale that is right."
      )
    }
    return byGround != nil || wrong.isEmpty ? unit : nil
  }
}
