/// How the words on a mark are spelled, and what they mean.
package enum MarkWords {
  /// A status that holds any of these takes a mark out of use.
  package static let unavailable = [
    "out of service", "out of order", "oos", "not in service", "inactive", "inoperable", "inoperative", "dead",
    "broken", "defective", "frozen", "abandoned", "retired", "removed", "proposed", "closed", "unavailable",
    "not available", "busy", "do not use", "unusable", "damaged", "failed", "no water", "empty", "bagged", "blocked",
    "shut off", "disabled", "missing", "offline", "needs repair", "under repair", "not working", "nonfunctional",
    "non functional", "not operational", "non operational", "o s",
  ]

  /// "Key Box", "key_box" and "key-box" are one kind.
  package static func kind(_ text: String) -> String { plainWords(text).joined(separator: "-") }
  package static func status(_ text: String) -> String { plainWords(text).joined(separator: " ") }
  package static func field(_ text: String) -> String { text.lowercased().words.joined(separator: "_") }

  private static func plainWords(_ text: String) -> [String] {
    text.lowercased().substituting("_", " ").substituting("-", " ").words
  }

  package static func takesOutOfUse(status: String) -> Bool {
    let words = " " + status.split { !$0.isLetter }.joined(separator: " ") + " "
    return unavailable.contains { words.has(" \($0) ") }
  }

  /// The number that a field starts with: "1,250 gpm" and "1 250" are 1250, and "2,5" is 2.5.
  package static func number(in text: String) -> Double? {
    let words = text.substituting("'", " ").substituting("’", " ").words
    guard var start = words.first else { return nil }
    if start.isDigits {
      start += words.dropFirst().prefix { word in word.utf8.prefix { $0.isDigit }.count == 3 }.joined()
    }
    let digits = String(start.prefix { $0.isASCII && ($0.isNumber || "+-.,".contains($0)) })
    let groups = digits.parts(",")
    let hasGroupsOfThree = groups.dropFirst().allSatisfy { ($0.cut(at: ".")?.before ?? $0).count == 3 }
    let commasMarkThousands = groups.count > 1 && groups[0] != "0" && hasGroupsOfThree
    return Double(decimal: digits.substituting(",", commasMarkThousands ? "" : "."))
  }

  /// For sorting by a field such as priority: its number, or its place among the usual words. Lowest comes first.
  package static func rank(of text: String) -> Double? {
    let urgencies: [String: Double] = ["critical": 0, "urgent": 0, "high": 1, "medium": 2, "normal": 2, "low": 3]
    return number(in: text) ?? urgencies[text.lowercased()]
  }
}
