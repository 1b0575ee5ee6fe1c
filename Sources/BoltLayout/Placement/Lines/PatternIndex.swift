import BoltBase
import Glibc

/// Finds the sheets that may overlap one, and how, without comparing it with each.
struct PatternIndex {
  /// Patterns that would all lay one sheet on another in about the same way.
  struct Proposal {
    let other: Int
    var patterns: [[TiePoint]]
  }

  private struct Entry { let sheet: Int32, pattern: Int32 }

  private let sheets: [LineWork]
  private var entries: [Int: [Entry]] = [:]
  /// The patterns of crowded forms again, told apart more finely. Straight streets have few forms, and a large book many
  /// patterns of each.
  private var fineEntries: [Int: [Entry]] = [:]

  /// A form that more patterns have tells nothing, and skipping it bounds the work for each sheet.
  private static let mostAlike = 48
  private static let fineness = 5
  /// How many times coarser the other sheet may be. Each pair is tried from its finer sheet.
  private static let scaleRatios = 0.98...100.0
  /// Of a pose: as a share of the scale, in degrees, and as a share of the sheet's diagonal.
  private static let scaleStep = 0.06, turnStep = 4.0, shiftStep = 0.05
  private static let mostProposals = 48, mostForOneSheet = 4

  init(_ sheets: [LineWork]) {
    self.sheets = sheets
    for (sheet, work) in sheets.enumerated() {
      for (position, pattern) in work.patterns.enumerated() {
        entries[pattern.key(), default: []].append(Entry(sheet: Int32(sheet), pattern: Int32(position)))
      }
    }
    for entry in entries.values.filter({ $0.count > Self.mostAlike }).joined() {
      fineEntries[pattern(of: entry).key(fineness: Self.fineness), default: []].append(entry)
    }
    // The order of a dictionary differs from run to run.
    fineEntries = fineEntries.mapValues { $0.sorted { ($0.sheet, $0.pattern) < ($1.sheet, $1.pattern) } }
  }

  private func pattern(of entry: Entry) -> VertexPattern { sheets[Int(entry.sheet)].patterns[Int(entry.pattern)] }

  private func entries(like pattern: VertexPattern) -> [[Entry]] {
    var lists = pattern.nearKeys().compactMap { entries[$0] }
    if lists.contains(where: { $0.count > Self.mostAlike }) {
      lists += pattern.nearKeys(fineness: Self.fineness).compactMap { fineEntries[$0] }
    }
    return lists.filter { $0.count <= Self.mostAlike }
  }

  /// Those with the most patterns first.
  func proposals(for sheet: Int) -> [Proposal] {
    let patterns = sheets[sheet].patterns.flatMap { [$0, $0.reversed] }
    // Nearly all are by chance and alone in their pose, so they are only sorted, and tie points are made for the rest.
    var matches: [(pose: UInt64, own: Int, theirs: Entry)] = []
    for (own, pattern) in patterns.enumerated() {
      for alike in entries(like: pattern) {
        for entry in alike where entry.sheet != sheet {
          guard let transform = pattern.transform(onto: self.pattern(of: entry)),
            Self.scaleRatios.contains(1 / transform.scale)
          else { continue }
          matches.append((pose(of: sheet, on: Int(entry.sheet), by: transform), own, entry))
        }
      }
    }
    matches.sort { $0.pose < $1.pose }
    let starts = matches.indices.filter { $0 == 0 || matches[$0].pose != matches[$0 - 1].pose }
    let groups = zip(starts, starts.dropFirst() + [matches.count]).filter { $1 - $0 > 1 }.map { matches[$0..<$1] }
    var counts: [Int32: Int] = [:]
    let best = groups.sorted { $0.count > $1.count }.filter { group in
      let other = group[group.startIndex].theirs.sheet
      counts[other, default: 0] += 1
      return counts[other, default: 0] <= Self.mostForOneSheet
    }
    return best.prefix(Self.mostProposals).map { group in
      Proposal(
        other: Int(group[group.startIndex].theirs.sheet),
        patterns: group.map { patterns[$0.own].tiePoints(to: pattern(of: $0.theirs)) })
    }
  }

  /// A hash of the way for a sheet to lie on another, roughly.
  private func pose(of sheet: Int, on other: Int, by transform: Transform) -> UInt64 {
    let frame = sheets[sheet].frame
    let scale = (log(transform.scale) / Self.scaleStep).whole
    let middle = transform(frame.center) * (1 / (Self.shiftStep * frame.diagonal * exp(Double(scale) * Self.scaleStep)))
    let turn = (transform.step(Point(1, 0)).degrees / Self.turnStep).whole
    var print = Fingerprint()
    for part in [other, scale, turn, middle.x.whole, middle.y.whole] { print.mix(part) }
    return print.value
  }
}
