import BoltCore

/// The columns that together spell a street's name.
struct StreetColumns {
  /// In the order in which they are read.
  private enum Part: Comparable {
    case leadingModifier, leadingDirection, leadingType, separator, name, type, suffix, trailingDirection,
      trailingModifier
  }

  private(set) var inOrder: [Int] = []
  /// Without it, the other parts are no street.
  private var nameColumn: Int?
  /// A column named only "type" may be the street's or the building's, which each value tells.
  private var perhapsType: Int?

  private static let wholeNames = [
    "fullstreetname", "fullstname", "streetfull", "stnamfull", "stfullname", "fullname", "fullstreet", "addrstreet",
  ]
  /// These may hold the whole name, or the bare one beside its other parts.
  private static let plainNames = [
    "street", "road", "strasse", "strassenname", "rue", "voie", "nomvoie", "calle", "via", "straat", "straatnaam",
  ]
  private static let prefixes = [
    "street", "str", "st", "road", "rd", "addr", "add", "site", "situs", "prop", "hse", "s",
  ]
  /// NENA's for the name that dispatch systems and the post still use.
  private static let legacyPrefix = "lst"

  private static let partNames: [(Part, [String])] = [
    (.leadingModifier, ["premod", "premodifier"]),
    (
      .leadingDirection,
      [
        "predir", "predirection", "predirectional", "prefixdir", "prefixdirection", "dirprefix", "dirpre", "prefix",
        "pre", "pfx", "prd",
      ]
    ),
    (.leadingType, ["pretyp", "pretype", "prefixtype"]), (.separator, ["presep"]),
    (.type, ["postyp", "postype", "posttyp", "posttype", "suffixtype", "suftype", "sts"]),
    (.suffix, ["suffix", "suf", "suff", "sfx", "sfxcd"]),
    (
      .trailingDirection,
      [
        "posdir", "postdir", "postdirection", "postdirectional", "sufdir", "suffixdir", "suffixdirection", "dirsuffix",
        "dirsuf", "dirpost", "sfxdir", "pod", "quadrant",
      ]
    ),
    (.trailingModifier, ["posmod", "postmod", "postmodifier"]),
  ]
  private static let directionNames = ["dir", "dircd", "direction", "directional"]

  static let telltales = wholeNames + plainNames + ["stname", "streetname", "strname", "lstname"]

  init(inOrder: [Int]) { self.inOrder = inOrder }

  /// The sets that a header has, the best first.
  static func all(in header: Table.Header) -> [StreetColumns] {
    let current = StreetColumns(header, prefixes: prefixes, takesBareNames: true)
    let legacy = StreetColumns(header, prefixes: [legacyPrefix], takesBareNames: false)
    let whole = header.column(wholeNames + plainNames).map { StreetColumns(inOrder: [$0]) }
    let isSplit = current.map { $0.inOrder.last != $0.nameColumn } ?? false
    return (isSplit ? [current, whole, legacy] : [header.column(wholeNames) == nil ? current : whole, legacy])
      .compactMap { $0 }
  }

  /// Nil if there is no column for the name itself.
  private init?(_ header: Table.Header, prefixes: [String], takesBareNames: Bool) {
    func column(_ names: [String], mayBeBare: Bool = true) -> Int? {
      header.column(
        prefixes.flatMap { prefix in names.map { prefix + $0 } } + (mayBeBare && takesBareNames ? names : []))
    }
    let ownName = header.column(prefixes.prefix(5).flatMap { [$0 + "name", $0 + "nam", $0 + "nm"] })
    guard let name = ownName ?? (takesBareNames ? header.column(Self.plainNames) : nil) else { return nil }
    var parts: [(part: Part, column: Int)] = [(.name, name)]
    for (part, names) in Self.partNames {
      // An address's suffix or prefix is its number's.
      guard let found = column(names), !header.simplified[found].hasPrefix("add") || names[0].has("dir") else {
        continue
      }
      let isNumbersSuffix = part == .suffix && found < name
      if !isNumbersSuffix { parts.append((part, found)) }
    }
    let typeNames = prefixes.prefix(5).flatMap { [$0 + "type", $0 + "typ"] }
    if let type = header.column(typeNames) { parts.append((.type, type)) }
    if let direction = column(Self.directionNames) {
      let hasLeading = parts.contains { $0.part == .leadingDirection }
      let followsType = parts.contains { ($0.part == .type || $0.part == .suffix) && $0.column < direction }
      parts.append(
        (hasLeading || (followsType && name < direction) ? .trailingDirection : .leadingDirection, direction))
    }
    if takesBareNames, !parts.contains(where: { $0.part == .type }), let vague = header.column(["type"]) {
      perhapsType = vague
      parts.append((.type, vague))
    }
    nameColumn = name
    inOrder = parts.sorted { $0.part < $1.part }.map(\.column).distinct
  }

  /// Without a column that means something else in this table.
  func without(_ column: Int?) -> StreetColumns {
    var rest = self
    rest.inOrder.removeAll { $0 == column }
    return rest
  }

  func name(in row: Table.Row) -> String? {
    func words(_ columns: some Sequence<Int>) -> [String] {
      columns.compactMap { column in row[column].flatMap { column != perhapsType || StreetWords.isType($0) ? $0 : nil }
      }
      .flatMap(\.words)
    }
    guard let nameColumn else { return words(inOrder).joined(separator: " ").nonEmpty }
    guard let name = row[nameColumn]?.words else { return nil }
    let before = words(inOrder.prefix { $0 != nameColumn })
    let after = words(inOrder.drop { $0 != nameColumn }.dropFirst())
    // The name may be whole already, and the other columns only repeat its parts. "E EAST ST" repeats nothing.
    let hasBefore = name.count > before.count && name.starts(with: before)
    let hasAfter = name.count > after.count && Array(name.suffix(after.count)) == after
    return ((hasBefore ? [] : before) + name + (hasAfter ? [] : after)).joined(separator: " ")
  }
}
