import BoltPlaces

/// The columns that together spell a street's name.
struct StreetColumns {
  /// In the order in which they are read.
  fileprivate enum Part: Comparable {
    case leadingModifier, leadingDirection, leadingType, separator, name, type, trailingDirection, trailingModifier
  }

  private(set) var inOrder: [Column] = []
  /// Without it, the other parts are no street.
  private(set) var nameColumn: Column?
  /// A column named only "type" may be the street's or the building's, which each value tells.
  private var perhapsType: Column?

  init(inOrder: [Column]) { self.inOrder = inOrder }

  /// A column of names with the directions and types that belong to it, which are among `free`.
  init(around name: Column, among free: [Column]) {
    let family = free.filter { !Self.isAnothersType($0, than: name, among: free) }.filter {
      $0 != name && !$0.isEmpty && $0.name.streetFamily == name.name.streetFamily
    }
    let beside = Self.run(beside: name, among: free.filter { !$0.isEmpty })
    var parts: [Part: Column] = [.name: name]
    let typePosition = family.first { Self.isType($0, isBeside: beside.contains($0)) }?.position ?? .max
    for column in family.filter(beside.contains) + family {
      guard !parts.values.contains(column),
        let part = Self.part(of: column, isBeside: beside.contains(column), name: name, typePosition: typePosition)
      else { continue }
      let isSecondDirection = part == .leadingDirection && parts[part] != nil && column.position > name.position
      if parts[isSecondDirection ? .trailingDirection : part] == nil {
        parts[isSecondDirection ? .trailingDirection : part] = column
      }
    }
    // Beside names that have their types, a column of "Road" is their class.
    if name.filledCount >= 5, name.share(where: { !StreetName($0).type.isEmpty }) >= 0.9 { parts[.type] = nil }
    nameColumn = name
    perhapsType = parts[.type].flatMap { $0.name.key.count <= "type".count && !$0.holds(.streetType) ? $0 : nil }
    inOrder = parts.sorted { $0.key < $1.key }.map(\.value)
  }

  /// A type without a name of its own belongs to the names just before it, and not to the town just after.
  private static func isAnothersType(_ column: Column, than name: Column, among free: [Column]) -> Bool {
    guard column.name.isGeneric, column.holds(.streetType), !leads(column),
      let before = free.last(where: { $0.position < column.position && !$0.isEmpty })
    else { return false }
    return before != name && (before.values.count > 1 || column.values.count == 1) && before.holds(.name)
      && !isOnlyAPart(before)
  }

  private static func leads(_ types: Column) -> Bool {
    types.share { String.leadingStreetTypes.contains($0.squashed) && !StreetWords.isEnglishType($0) } > 0.2
  }

  /// The directions and types that stand next to a column, or next to one another and it.
  private static func run(beside name: Column, among filled: [Column]) -> [Column] {
    func isPart(_ column: Column) -> Bool { column.holds(.direction) || column.share(of: .streetType) >= 0.6 }
    let before = filled.filter { $0.position < name.position }.reversed().prefix(while: isPart)
    return before + filled.filter { $0.position > name.position }.prefix(while: isPart)
  }

  private static func isType(_ column: Column, isBeside: Bool) -> Bool {
    let key = column.name.key
    guard !column.name.mentions(otherThings), !column.holds(.direction) else { return false }
    // An address's own type is Residential, or Road as against Water.
    if column.name.mentions("addr, address") && !column.name.mentions("st, str, street") && key.has("typ") {
      return false
    }
    // NENA's types include "County Road" and "Avenida de las".
    if ["pretyp", "postyp", "posttyp", "prefixtyp", "suffixtyp"].contains(where: key.has) {
      return column.holds(.name)
    }
    let isNamed = ["typ", "tipo", "clase", "suf", "sfx", "sts"].contains(where: key.has)
    let share = column.share(of: .streetType)
    return share >= (isNamed ? 0.3 : 0.6) && (isNamed || isBeside || column.name.isGeneric)
  }

  /// Their directions and types are no street's.
  private static let otherThings: PhraseList = """
    unit*, apt, bldg, building, side, parity, oe, flag, valid*, travel, traffic, one way, oneway*, highway, class, fclass, place, \
    point, facing, emergency
    """

  private static func part(of column: Column, isBeside: Bool, name: Column, typePosition: Int) -> Part? {
    let key = column.name.key
    if let modifier = modifier(namedBy: key) { return modifier }
    let saysBefore = ["pre", "pfx", "prd"].contains(where: key.has)
    let saysAfter = ["post", "posd", "suf", "sfx", "pod", "quad"].contains(where: key.has)
    if column.holds(.direction) {
      guard !column.name.mentions(otherThings),
        saysBefore || saysAfter || key.has("dir") || isBeside || column.name.isGeneric
      else { return nil }
      // N is also "no".
      guard !column.holds(.flag) || saysBefore || saysAfter || key.has("dir") else { return nil }
      if saysBefore != saysAfter { return saysBefore ? .leadingDirection : .trailingDirection }
      let followsName = column.position > name.position
      let followsType = followsName && (column.position > typePosition || !key.has("dir"))
      return followsType ? .trailingDirection : .leadingDirection
    }
    if isType(column, isBeside: isBeside) {
      return saysBefore || (leads(column) && !saysAfter) ? .leadingType : .type
    }
    return nil
  }

  /// Words such as Old, "de la" and Extension, which only a header tells from a name.
  private static func modifier(namedBy key: String) -> Part? {
    if key.has("premod") { return .leadingModifier }
    if key.has("posmod") || key.has("postmod") { return .trailingModifier }
    return ["presep", "liaison", "particu", "titulo"].contains(where: key.has) ? .separator : nil
  }

  static func isOnlyAPart(_ column: Column) -> Bool {
    column.holds(.direction) || column.holds(.streetType) || modifier(namedBy: column.name.key) != nil
      || column.name.key.has("typ")
  }

  func name(in row: Table.Row) -> String? {
    func words(_ columns: some Sequence<Column>) -> [String] {
      columns.compactMap { column in row[column].flatMap { column != perhapsType || StreetWords.isType($0) ? $0 : nil }
      }
      .filter { !$0.isPlaceholder }.flatMap(\.words)
    }
    guard let nameColumn else { return words(inOrder).joined(separator: " ").nonEmpty }
    guard let name = row[nameColumn]?.words else { return nil }
    guard inOrder.count > 1 else { return name.joined(separator: " ") }
    let before = words(inOrder.prefix { $0 != nameColumn })
    let after = words(inOrder.drop { $0 != nameColumn }.dropFirst())
    // The name may be whole already, and the other columns only repeat its parts. "E EAST ST" repeats nothing.
    let hasBefore = name.count > before.count && name.starts(with: before)
    let hasAfter = name.count > after.count && Self.areSameWords(name.suffix(after.count), after)
    return ((hasBefore ? [] : before) + name + (hasAfter ? [] : after)).joined(separator: " ")
  }

  private static func areSameWords(_ a: ArraySlice<String>, _ b: [String]) -> Bool {
    a.elementsEqual(b) {
      $0 == $1 || ($0.utf8.first == $1.utf8.first && StreetName.words(of: $0) == StreetName.words(of: $1))
    }
  }

  var inWords: String { inOrder.map(\.name.text).joined(separator: " + ") }
}

extension ColumnName {
  /// A table may name several streets in each row, each in several columns.
  enum StreetFamily { case own, legacy, other }

  var streetFamily: StreetFamily {
    if key.hasPrefix("lst") || mentions("legacy, msag") { return .legacy }
    return mentions(Self.otherStreets) ? .other : .own
  }

  private static let otherStreets: PhraseList = """
    own*, taxpayer*, grant*, maddr*, alt*, alias*, old, former, prev*, hist*, cross*, xst*, from, to, mail*, own, owner*, bill*, parent, intersect*, near*, \
    ancien*
    """
}
