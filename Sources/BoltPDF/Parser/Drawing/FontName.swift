import BoltBase

/// What a font's name tells of it.
struct FontName {
  /// Without the tag of a subset.
  let name: String
  /// Holds pictures rather than letters.
  let isSymbolic: Bool
  /// One of the 14 that every viewer has, or a name that viewers take for one.
  let isStandard: Bool

  private static let symbolic = [
    "esri", "wingding", "webding", "dingbat", "marker", "awesome", "icons", "mapinfo", "mapsymbol", "ersv2", "emoji",
  ]
  private static let standardFamilies = [
    "helvetica", "arial", "times", "timesnewroman", "courier", "couriernew", "symbol", "zapfdingbats",
  ]
  private static let standardStyles = ["", "roman", "bold", "italic", "oblique", "bolditalic", "boldoblique"]
  /// A subset's name starts with this many letters and a plus sign.
  private static let subsetTagLength = 6

  init(_ written: String) {
    name = written.cut(at: "+").flatMap { $0.before.count == Self.subsetTagLength ? $0.after : nil } ?? written
    let letters = String(utf8: name.lowercased().utf8.filter { $0.isLetter || $0.isDigit })
    isSymbolic = Self.symbolic.contains(where: letters.has)
    isStandard = Self.standardFamilies.contains { family in
      Self.standardStyles.contains { Self.spellings(family: family, style: $0).contains(letters) }
    }
  }

  /// As in Arial-Bold, Arial-BoldMT and TimesNewRomanPS-BoldMT.
  private static func spellings(family: String, style: String) -> [String] {
    ["\(family)\(style)", "\(family)\(style)mt", "\(family)ps\(style)mt"]
  }
}
