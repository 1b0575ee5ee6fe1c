import BoltBase

/// The last edition's bolt.ini together with a new export's. Where both set one thing, the export's counts.
package struct SettingsMerge {
  package private(set) var text: String
  /// What was kept of the last edition's, and what was overruled.
  package private(set) var notes: [String] = []

  package init(last: String, lastPath: String, new: String, newPath: String) throws {
    let (olds, news) = (try INIFile(last, path: lastPath).entries, try INIFile(new, path: newPath).entries)
    let saysNothingNew = news.allSatisfy { entry in olds.last { $0.identity == entry.identity }?.value == entry.value }
    text = saysNothingNew ? last : new
    let kept = saysNothingNew ? [] : keep(olds, unlessSetBy: news)
    guard !kept.isEmpty else { return }
    notes.append("\(lastPath): kept \(kept.map(\.title).distinct.listed(most: 20)), which \(newPath) does not set")
    // They go first, so that of two lines that both apply, the export's is the later and wins.
    let lines = ["# From the last edition"] + INIFile.lines(of: kept) + ["", "# From this edition's export"]
    text = (lines + Self.startingInASection(new) + [""]).joined(separator: "\n")
  }

  /// An export's bolt.ini without the lines that it had the last time too, and that the binder has since changed.
  package static func withoutOutdated(_ new: String, exportedBefore: String, last: String) throws -> String {
    let file = try INIFile(new, path: Settings.fileName)
    let (now, before) = (file.values, try INIFile(exportedBefore, path: Settings.fileName).values)
    let inBinder = try INIFile(last, path: Settings.fileName).values
    let outdated = file.entries.filter {
      now[$0.identity] == before[$0.identity] && now[$0.identity] != inBinder[$0.identity]
    }
    let positions = Set(outdated.map(\.position))
    return new.lines.enumerated().filter { !positions.contains($0.offset) }.map(\.element).joined(separator: "\n")
  }

  private mutating func keep(_ olds: [INIFile.Entry], unlessSetBy news: [INIFile.Entry]) -> [INIFile.Entry] {
    func byIdentity(_ entries: [INIFile.Entry]) -> [String: INIFile.Entry] {
      Dictionary(entries.map { ($0.identity, $0) }) { _, later in later }
    }
    let before = byIdentity(olds)
    let after = byIdentity(news)
    // The columns of one address file say nothing of another.
    let hasOtherAddresses = [before, after].compactMap { $0["[addresses] file"]?.value }.distinct.count > 1
    var kept: [INIFile.Entry] = []
    for old in olds {
      if let replacement = after[old.identity] {
        let wasInForce = before[old.identity]?.origin == old.origin
        guard wasInForce, replacement.value != old.value else { continue }
        notes.append("\(replacement.origin): \(old.title) is now \(replacement.value), where it was \(old.value)")
      } else if old.section == "addresses", hasOtherAddresses {
        notes.append("\(old.origin): \(old.title) was left out, because the address file is another")
      } else {
        kept.append(old)
      }
    }
    return kept
  }

  /// Settings above the first heading belong to [binder], and must not join the section before them.
  private static func startingInASection(_ text: String) -> [String] {
    let lines = text.lines.joined(separator: "\n").trimmed
    let firstStatement = lines.lines.map(\.trimmed).first { !INIFile.isBlankOrComment($0) }
    return firstStatement?.hasPrefix("[") == false ? ["[binder]", lines] : [lines]
  }
}
