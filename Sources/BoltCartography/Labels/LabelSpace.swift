import BoltBase

/// What takes up room on a map, in a grid of buckets.
final class LabelSpace {
  struct Kind: OptionSet {
    let rawValue: UInt8

    /// Anything drawn as a line, at its full width.
    static let line = Kind(rawValue: 1)
    /// The middle of a street.
    static let centerline = Kind(rawValue: 2)
    /// Where a house lies. No other label covers it, so that a leader can always start there.
    static let site = Kind(rawValue: 4)
    static let symbol = Kind(rawValue: 8)
    static let text = Kind(rawValue: 16)
    static let leader = Kind(rawValue: 32)

    /// What no label may cover.
    static let solid: Kind = [.site, .symbol, .text, .leader]
  }

  private struct Entry {
    let box: OrientedBox
    var kind: Kind
    let owner: Int
  }

  let frame: Rect
  private var entries: [Entry] = []
  private var buckets: [[Int32]]
  private let columns: Int, rows: Int

  static let nobody = -1
  /// In points.
  private static let side = 16.0

  init(frame: Rect) {
    self.frame = frame
    (columns, rows) = (Int(frame.width / Self.side) + 1, Int(frame.height / Self.side) + 1)
    buckets = Array(repeating: [], count: columns * rows)
  }

  /// Returns a handle for `remove`.
  @discardableResult func add(_ box: OrientedBox, as kind: Kind, of owner: Int = nobody) -> Int {
    _ = anyBucket(under: box) {
      buckets[$0].append(Int32(entries.count))
      return false
    }
    entries.append(Entry(box: box, kind: kind, owner: owner))
    return entries.count - 1
  }

  /// In short pieces, so that a slanting one does not fill every bucket of its bounds.
  func add(line: [Point], width: Double, as kind: Kind, of owner: Int = nobody) {
    for (start, end) in zip(line, line.dropFirst()) {
      let count = Int(start.distance(to: end) / (2 * Self.side)) + 1
      let step = (end - start) * (1 / Double(count))
      for piece in 0..<count {
        add(
          OrientedBox(from: start + step * Double(piece), to: start + step * Double(piece + 1), width: width), as: kind,
          of: owner)
      }
    }
  }

  func remove(_ handle: Int) {
    _ = anyBucket(under: entries[handle].box) { bucket in
      buckets[bucket].removeAll { $0 == handle }
      return false
    }
  }

  /// Whether a box lies within the frame, and on nothing of these kinds but what is `owner`'s.
  func isFree(_ box: OrientedBox, of kinds: Kind, but owner: Int? = nil) -> Bool {
    frame.contains(box.bounds) && !any(under: box, of: kinds) { $0 != owner }
  }

  /// Offers the owner of each thing under a box, perhaps more than once, until `isWanted` takes one.
  func any(under box: OrientedBox, of kinds: Kind, where isWanted: (Int) -> Bool = { _ in true }) -> Bool {
    anyBucket(under: box) { bucket in
      buckets[bucket].contains { index in
        let entry = entries[Int(index)]
        return !entry.kind.isDisjoint(with: kinds) && entry.box.overlaps(box) && isWanted(entry.owner)
      }
    }
  }

  private func anyBucket(under box: OrientedBox, where isWanted: (Int) -> Bool) -> Bool {
    func place(_ offset: Double, among count: Int) -> Int { Int(min(Double(count - 1), max(0, offset / Self.side))) }
    let bounds = box.bounds
    for row in place(bounds.y0 - frame.y0, among: rows)...place(bounds.y1 - frame.y0, among: rows) {
      for column in place(bounds.x0 - frame.x0, among: columns)...place(bounds.x1 - frame.x0, among: columns) {
        if isWanted(row * columns + column) { return true }
      }
    }
    return false
  }
}
