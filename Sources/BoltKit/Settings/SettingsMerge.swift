import BoltCore
import BoltSystem

/// The last edition's bolt.ini together with a new export's. Where both set one thing, the export's counts.
struct SettingsMerge {
  let text: String
  /// What was kept of the last edition's, and what was overruled.
  private(set) var notes: [String] = []

  init(last: String, lastPath: String, new: String, newPath: String) throws {
    func identity(_ entry: INIFile.Entry) -> String { "\(entry.heading.caseless) \(entry.key)" }
    func describe(_ entry: INIFile.Entry) -> String { "\(entry.key) under \(entry.heading)" }
    func byIdentity(_ entries: [INIFile.Entry]) -> [String: INIFile.Entry] {
      Dictionary(entries.map { (identity($0), $0) }) { _, later in later }
    }
    let olds = try INIFile(last, path: lastPath).entries
    let before = byIdentity(olds)
    let after = byIdentity(try INIFile(new, path: newPath).entries)
    // The columns of one address file say nothing of another.
    let addressFile = "[addresses] file"
    let addressFiles = [before, after].compactMap { $0[addressFile]?.value }
    let hasOtherAddresses = addressFiles.distinct.count > 1
    var kept: [INIFile.Entry] = []
    for old in olds {
      if let replacement = after[identity(old)] {
        guard replacement.value != old.value, before[identity(old)]?.origin == old.origin else { continue }
        notes.append("\(replacement.origin): \(describe(old)) is now \(replacement.value), where it was \(old.value)")
      } else if old.section == "addresses", hasOtherAddresses {
        notes.append("\(old.origin): \(describe(old)) was left out, because the address file is another")
      } else {
        kept.append(old)
      }
    }
    guard !kept.isEmpty else {
      text = new
      return
    }
    notes.append("\(lastPath): kept \(kept.map(describe).distinct.listed(most: 20)), which \(newPath) does not set")
    var lines = ["# From the last edition"]
    for (index, entry) in kept.enumerated() {
      if index == 0 || entry.heading != kept[index - 1].heading { lines.append(entry.heading) }
      lines.append(entry.line)
    }
    // They go first, so that of two lines that both apply, the export's is the later and wins.
    let exported = new.lines.joined(separator: "\n").trimmed
    let firstStatement = exported.lines.map(\.trimmed).first { !INIFile.isBlankOrComment($0) }
    let startsInSection = firstStatement?.hasPrefix("[") ?? true
    lines += ["", "# From this edition's export"] + (startsInSection ? [] : ["[binder]"]) + [exported, ""]
    text = lines.joined(separator: "\n")
  }
}
