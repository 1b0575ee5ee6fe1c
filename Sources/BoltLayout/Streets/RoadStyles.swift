import BoltJobs

/// Which styles of line are roads. A name may lie on a section line, a park's edge or a town's limit by chance, and a
/// ramp or an alley may have none, so names alone do not tell.
///
/// The style that most names run along is the streets'. Another is a road if it has names of its own, or joins the
/// roads as roads do.
struct RoadStyles {
  private let namings: [StyleEvidence.Naming]
  private var lines: [UInt64: StyleEvidence.Lines] = [:]
  private var roads = Set<UInt64>()
  private var freeways = Set<UInt64>()
  /// False where streets mostly just cross, with no vertex in common, so that a junction looks like a bridge.
  private(set) var showsJunctions = true
  /// The streets are drawn no bolder than lot lines are.
  private(set) var areThin = false

  /// The shares beyond which a style is an area's outline, follows roads as a boundary does, or crosses them as a
  /// river does.
  private static let mostInLoops = 0.5, mostOverlaps = 0.15, mostBridges = 0.2
  private static let mostDashed = 0.8
  /// In widths of a street.
  private static let widestPath = 0.4, narrowestFreeway = 2.0
  /// In points: lines that are shorter on average are the dashes or ticks of a pattern.
  private static let shortestUsualLine = 5.0
  /// Of the names that streets have for their length, the share that a road has at least.
  private static let sparsestNames = 0.3
  /// Any town may have two bridges, and each is seen from both of its roads.
  private static let unremarkableBridges = 4
  private static let white = 0xFFFFFF

  /// From a page and those around it.
  init(_ evidence: [StyleEvidence]) {
    namings = evidence.flatMap(\.namings)
    for (style, found) in evidence.flatMap(\.styles) {
      if lines[style]?.add(found) == nil { lines[style] = found }
    }
    let namesInReach = namings.flatMap(\.inReach).tally
    // Of two that names run along equally, the longer is more often a boundary.
    let ranked = lines.values.sorted {
      (-namesInReach[$0.example.style, default: 0], $0.length, $0.example.style) < (
        -namesInReach[$1.example.style, default: 0], $1.length, $1.example.style
      )
    }
    guard let streets = ranked.first(where: mayBeStreets) else { return }
    areThin = isThin(streets)
    roads = [streets.example.style]
    if let own = streets.contacts[streets.example.style] {
      showsJunctions = own.bridges <= max(Self.unremarkableBridges, own.crossroads + own.tees / 2)
    }
    while let next = ranked.first(where: { !roads.contains($0.example.style) && joins($0, streets: streets) }) {
      if isFreeway(next, streets: streets) { freeways.insert(next.example.style) }
      roads.insert(next.example.style)
    }
    // On a parcel map, names lie on lines only here and there, or between the two edges of their street.
    let namesOnRoads = namings.count { !$0.inReach.isDisjoint(with: roads) && $0.flanking.isDisjoint(with: roads) }
    if namesOnRoads * 2 <= namings.count { roads = [] }
  }

  func isRoad(_ stroke: Stroke) -> Bool { roads.contains(stroke.style) }

  func isFreeway(_ stroke: Stroke) -> Bool { freeways.contains(stroke.style) }

  private static func isPattern(_ lines: StyleEvidence.Lines) -> Bool {
    lines.length < shortestUsualLine * Double(lines.count)
  }

  /// Areas that adjoin, such as towns or lots, each draw the line between them.
  private func mayBeStreets(_ candidate: StyleEvidence.Lines) -> Bool {
    let names = names(nearestTo: candidate)
    let isDrawnTwice = (candidate.contacts[candidate.example.style]?.overlaps ?? 0) * 2 > candidate.sampleCount
    let isOutline = candidate.loopLength > Self.mostInLoops * candidate.length
    let areAreas = isThin(candidate) ? isOutline || isDrawnTwice : isOutline && isDrawnTwice
    let areTrails = names.count(where: \.isTrail) * 2 > names.count
    let areRivers = !names.contains(where: \.soundsLikeStreet) && Self.isBlue(candidate.example.color)
    return !names.isEmpty && !areRivers && !candidate.example.isDashed && !Self.isPattern(candidate) && !areAreas
      && !areTrails
  }

  private static func isBlue(_ color: Int) -> Bool { color & 0xFF > (color >> 16) + 40 }

  private func isThin(_ lines: StyleEvidence.Lines) -> Bool {
    lines.example.isThin(besideLettersOf: namings.map(\.fontSize).median ?? 0)
  }

  private func joins(_ candidate: StyleEvidence.Lines, streets: StyleEvidence.Lines) -> Bool {
    let names = names(nearestTo: candidate)
    let contacts = contacts(of: candidate)
    let isOutline = candidate.loopLength > Self.mostInLoops * candidate.length
    let isBoundary = Double(contacts.overlaps) > Self.mostOverlaps * Double(candidate.sampleCount)
    let isDashed = candidate.dashedLength > Self.mostDashed * candidate.length
    let isPath = isDashed && candidate.example.width < Self.widestPath * streets.example.width
    let isTrail = names.count(where: \.isTrail) * 2 > names.count
    guard !isOutline, !isBoundary, !isPath, !isTrail, !Self.isPattern(candidate) else { return false }

    // A parkway bridges most streets, but then it has names that no street could claim.
    let ownNames = ownNames(of: candidate)
    let streetNames = self.names(nearestTo: streets)
    let fewestNames = Self.sparsestNames * Double(streetNames.count) * candidate.length / streets.length
    // A town line or a railroad has names too, but not such as the streets have.
    let areOtherNames =
      !ownNames.contains(where: \.soundsLikeStreet)
      && streetNames.count(where: \.soundsLikeStreet) * 2 > streetNames.count
    if ownNames.count * 2 > names.count {
      let isLesserLine = candidate.example.width < streets.example.width && !hasRoadColor(candidate.example)
      if areOtherNames, isDashed || isLesserLine { return false }
      if Double(ownNames.count) >= fewestNames { return true }
    }
    let endings = contacts.tees + contacts.merges
    let meetings = endings + contacts.crossroads
    let mostlyBridges = Double(contacts.bridges) > Self.mostBridges * Double(meetings + contacts.bridges)
    guard !mostlyBridges, meetings > 0, !candidate.example.isDashed else { return false }
    if !names.isEmpty, Double(names.count) >= fewestNames || candidate.example.width >= streets.example.width {
      return true
    }
    // Lot lines may end at the middle of the road, but there are more of them than there is road.
    if isThin(candidate), candidate.length > streets.length { return false }
    // Rails and rivers may share vertices with roads, but roads do not end at them.
    let isHighway =
      candidate.example.width >= streets.example.width && contacts.tees > 1 && endings >= contacts.crossroads
    return isHighway || (endings * 3 >= contacts.crossroads && hasRoadColor(candidate.example))
  }

  /// White is also what lies under a footpath's dots.
  private func hasRoadColor(_ stroke: Stroke) -> Bool {
    stroke.color != Self.white && roads.contains { lines[$0]?.example.color == stroke.color }
  }

  /// Much wider than the streets, with a shield in place of a name, and without side streets.
  private func isFreeway(_ candidate: StyleEvidence.Lines, streets: StyleEvidence.Lines) -> Bool {
    let isWide = candidate.example.width >= Self.narrowestFreeway * streets.example.width
    // A road's fill has the names of its casing.
    let isFill = names(nearestTo: candidate).contains { !$0.nearest.isDisjoint(with: roads.subtracting(freeways)) }
    let contacts = contacts(of: candidate)
    let hasSideStreets = contacts.tees * 2 > contacts.merges + contacts.crossroads
    return isWide && ownNames(of: candidate).isEmpty && !isFill && !hasSideStreets
  }

  private func names(nearestTo lines: StyleEvidence.Lines) -> [StyleEvidence.Naming] {
    namings.filter { $0.nearest.contains(lines.example.style) }
  }

  /// Those that no road known so far could claim.
  private func ownNames(of lines: StyleEvidence.Lines) -> [StyleEvidence.Naming] {
    names(nearestTo: lines).filter { $0.inReach.isDisjoint(with: roads) }
  }

  /// With the roads known so far.
  private func contacts(of lines: StyleEvidence.Lines) -> StyleEvidence.Contacts {
    lines.contacts.filter { roads.contains($0.key) && $0.key != lines.example.style }.values.reduce(
      StyleEvidence.Contacts(), +)
  }
}
