import BoltLayout

/// Names for the files and pages of a raw export.
enum SheetNaming {
  struct PageNames {
    /// Nil for a page that the source does not name surely.
    var names: [String?]
    let source: String
    /// What the names were taken from.
    var texts: [String?] = []

    /// Among other files' pages, "East" of "Route 9 East" would say too little. A cell's name or a number is enough.
    var besideOthers: PageNames {
      let standAlone = names.compactMap { $0 }.allSatisfy { CellName($0) != nil || ($0.isDigits && $0.count > 2) }
      guard !standAlone else { return self }
      let whole = zip(names, texts).map { name, text in name == nil ? nil : text?.trimmed }
      return whole.compactMap { $0 }.allSatisfy(isUsable) ? PageNames(names: whole, source: source) : self
    }

    var namedCount: Int { names.count { $0 != nil } }
  }

  /// In bytes. It leaves room for the endings of pictures and of partial files.
  private static let longestName = 120
  /// In letters.
  private static let longestPrefix = 200

  /// Whether a name can be a file's on every system that a binder may be synced to.
  static func isUsable(_ name: String) -> Bool {
    guard !name.isEmpty, name.utf8.count <= longestName else { return false }
    guard !name.hasPrefix("."), !name.hasSuffix(".") else { return false }
    return !name.unicodeScalars.contains { $0.isControl || "/\\:*?\"<>|".unicodeScalars.contains($0) }
  }

  /// What sets each text apart from the others. Nil where that is no usable name, or not its own.
  static func differingParts(_ texts: [String?]) -> [String?] {
    let present = texts.indices.filter { texts[$0] != nil }
    let parts = droppingSharedEnding(droppingSharedPrefix(texts.compactMap { $0 })).map(\.trimmed)
    let counts = parts.map(\.caseless).tally
    let noNames = [String?](repeating: nil, count: texts.count)
    var names = noNames
    for (index, part) in zip(present, parts) where isUsable(part) && counts[part.caseless] == 1 { names[index] = part }
    // "Page 3" on the third page is a position, not a name.
    let arePositions = zip(names, 1...).allSatisfy { name, page in name.map { Int($0) == page } ?? true }
    return arePositions ? noNames : names
  }

  /// The texts without the start that most of them share. It ends at a separator, or where cell names begin.
  static func droppingSharedPrefix(_ texts: [String]) -> [String] {
    func rests(after prefix: String) -> [String] {
      texts.map { $0.hasPrefix(prefix) && $0 != prefix ? String($0.dropFirst(prefix.count)) : $0 }
    }
    func cellCount(after prefix: String) -> Int { rests(after: prefix).count { CellName($0)?.form.prefix == "" } }
    let starts = texts.flatMap { text in text.indices.dropFirst().prefix(longestPrefix).map { String(text[..<$0]) } }
    let shared = starts.tally.filter { isMost($0.value, of: texts.count) }.keys
    let longestFirst = shared.sorted { $0.count > $1.count }
    let separated = longestFirst.filter { $0.last.map(isSeparator) == true } + [""]
    let best = separated.least { -cellCount(after: $0) } ?? ""
    guard cellCount(after: best) * 2 < texts.count else { return rests(after: best) }
    // "MapA1": only a lowercase letter before the cell's capital marks the joint.
    let joined = longestFirst.first { prefix in
      let cells = rests(after: prefix).filter { $0.first?.isLowercase == false && CellName($0)?.form.prefix == "" }
      return prefix.last?.isLowercase == true && cells.count * 2 > texts.count
    }
    return rests(after: joined ?? best)
  }

  /// The texts without the longest ending that they share. It starts at a separator.
  private static func droppingSharedEnding(_ texts: [String]) -> [String] {
    let endings = texts.flatMap { text in text.indices.filter { isSeparator(text[$0]) }.map { String(text[$0...]) } }
    let shared = endings.tally.filter { ending, count in
      // A number may be part of a name, as in "B-1", unless it stands in words that all have, as in "3 of 12".
      let isCommonWord = isMost(count, of: texts.count) && !ending.contains(where: \.isNumber)
      let isPhraseOfAll = count == texts.count && ending.has(" ")
      return isCommonWord || isPhraseOfAll
    }
    let longest = shared.keys.least { -$0.count } ?? ""
    return texts.map { $0.hasSuffix(longest) ? String($0.dropLast(longest.count)) : $0 }
  }

  /// Seven in ten, since an overview and plates are often named otherwise.
  private static func isMost(_ count: Int, of total: Int) -> Bool { count >= 2 && count * 10 >= total * 7 }

  private static func isSeparator(_ letter: Character) -> Bool { " _-.:#–—·|".contains(letter) }
}
