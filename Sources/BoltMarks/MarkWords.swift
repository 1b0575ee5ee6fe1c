import BoltBase

/// How the words on a mark are spelled, and what they mean.
package enum MarkWords {
  /// "Key Box", "key_box" and "key-box" are one kind.
  package static func kind(_ text: String) -> String { spaced(text).joined(separator: "-") }
  package static func status(_ text: String) -> String { spaced(text).joined(separator: " ") }
  package static func field(_ text: String) -> String {
    let lowercase = text.inLowercase
    return lowercase.containsByte { $0 <= " " || $0.isWide } ? lowercase.words.joined(separator: "_") : lowercase
  }

  private static func spaced(_ text: String) -> [String] {
    text.inLowercase.substituting("_", " ").substituting("-", " ").words
  }

  /// The number that a field starts with: "1,250 gpm" and "1 250" are 1250, and "2,5" is 2.5.
  package static func number(in text: String) -> Double? {
    if text.isDigits { return Double(decimal: text) }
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
    return number(in: text) ?? urgencies[text.inLowercase]
  }
}
