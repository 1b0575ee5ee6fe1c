import BoltBase

/// A small sample of what a map draws and where, by which it can be known again after an edit or under a new name.
///
/// It holds the lowest hashes of the map's labels, and of its lines. Two such samples estimate how much two maps share
/// (Broder's MinHash). Marks store it, so what goes into a hash must never change.
package struct DrawingSample: Sendable, Equatable, Packable {
  private var labels: [UInt64] = [], lines: [UInt64] = []

  /// How many hashes of each kind are kept, and how much of each.
  private static let size = 24, hexDigits = 6
  /// Starts its text, and would change with its method.
  private static let prefix = "s1"

  package init() {}

  /// Takes a hash for each thing drawn.
  package init(labels: [UInt64], lines: [UInt64]) {
    func sample(_ hashes: [UInt64]) -> [UInt64] {
      var lowest: [UInt64] = []
      for hash in hashes {
        let short = hash >> (UInt64.bitWidth - 4 * Self.hexDigits)
        let isAmongLowest = lowest.count < Self.size || short < lowest[Self.size - 1]
        guard isAmongLowest, !lowest.contains(short) else { continue }
        lowest = Array((lowest + [short]).sorted().prefix(Self.size))
      }
      return lowest
    }
    self.labels = sample(labels)
    self.lines = sample(lines)
  }

  /// Nil for anything that `text` did not write.
  package init?(_ text: String) {
    let parts = text.utf8.split(separator: ":", omittingEmptySubsequences: false).map(Array.init)
    guard parts.count == 3, String(utf8: parts[0]) == Self.prefix else { return nil }
    func hashes(_ digits: [UInt8]) -> [UInt64] {
      stride(from: 0, to: min(digits.count, Self.size * Self.hexDigits), by: Self.hexDigits).compactMap {
        UInt64(String(utf8: digits[$0...].prefix(Self.hexDigits)), radix: 16)
      }
    }
    labels = hashes(parts[1])
    lines = hashes(parts[2])
  }

  package var text: String {
    let samples = [labels, lines].map { hashes in
      hashes.map { String($0, radix: 16).leftPadded(to: Self.hexDigits, with: "0") }.joined()
    }
    return ([Self.prefix] + samples).joined(separator: ":")
  }

  /// From 0 to 1: the share of labels or of lines that both draw in the same place, whichever is less.
  /// Two buildings may share a legend, or a standard floor plan, but hardly both.
  package func likeness(to other: DrawingSample) -> Double {
    [Self.shared(labels, other.labels), Self.shared(lines, other.lines)].compactMap { $0 }.min() ?? 0
  }

  /// Nil if neither has any.
  private static func shared(_ first: [UInt64], _ second: [UInt64]) -> Double? {
    var inFirst = 0
    var inSecond = 0
    var common = 0
    var looked = 0
    // Both are in rising order, so this walks the lowest hashes of the two together.
    while looked < size, inFirst < first.count || inSecond < second.count {
      let a = inFirst < first.count ? first[inFirst] : .max
      let b = inSecond < second.count ? second[inSecond] : .max
      if a == b { common += 1 }
      if a <= b { inFirst += 1 }
      if b <= a { inSecond += 1 }
      looked += 1
    }
    return looked > 0 ? Double(common) / Double(looked) : nil
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&labels, &lines) }
}
