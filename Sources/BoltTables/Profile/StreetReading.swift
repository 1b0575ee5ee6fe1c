import BoltPlaces

/// One way to read each row's street, with the evidence for it.
struct StreetReading {
  enum Source {
    case parts(StreetColumns)
    /// The street of a whole address.
    case wholeAddress(Column)
  }

  /// What its column's name says, from the worst to the best.
  enum Header: Comparable { case anotherStreet, anotherThing, nothing, hint, named }

  let source: Source
  let header: Header
  /// For each row of a sample.
  private let names: [StreetName?]
  /// Of the sample's rows that have a name: how many plainly name a street, and how many one that the sheets print.
  let streetShare: Double, mapShare: Double
  let filledShare: Double

  private static let streetNames = [
    "fullstreetname", "fullstname", "streetfull", "stnamfull", "stfullname", "fullname", "fullstreet", "addrstreet",
    "street",
    "streetname", "stname", "strname", "roadname", "rdname", "lstname", "road", "strasse", "strassenname", "rue",
    "voie", "nomvoie",
    "calle", "via", "straat", "straatnaam", "logradouro", "rua",
  ]
  private static let addressNames = [
    "fulladdress", "fulladdr", "address", "siteaddress", "siteaddr", "streetaddress", "addr", "situs", "adresse",
  ]
  static let telltales = streetNames + addressNames

  private static let streetWords: PhraseList = """
    site*, prop*, location, thoroughfare, street*, st, str, stn, road*, rd, strasse*, rue, voie, calle, via, straat*, openbare*, logradouro, seglogr, rua, odonim*, \
    toponim*, addr*, adres*, situs, direccion, indirizzo, endereco, morada
    """
  private static let otherThings: PhraseList = """
    city, town*, county, state, country, muni*, commun*, comm, district, subdiv*, landm*, place, status, type, class, source, \
    user, editor, note*, comment*, desc*, unit*, zip, post*, id, code, gemeinde, ort, hamlet
    """

  init(_ source: Source, sample: [Table.Row], map: MapEvidence) {
    self.source = source
    var known: [String: (name: StreetName, isStreet: Bool, isOnMap: Bool)] = [:]
    let found = sample.map { row in
      Self.name(in: row, from: source).map { text in
        let entry = known[text] ?? (StreetName(text), Content.streetName.fits(text), map.printsStreet(StreetName(text)))
        known[text] = entry
        return entry
      }
    }
    names = found.map { $0?.name }
    let filled = found.compactMap { $0 }
    filledShare = Double(filled.count) / Double(max(1, sample.count))
    streetShare = Double(filled.count { $0.isStreet }) / Double(max(1, filled.count))
    mapShare = Double(filled.count { $0.isOnMap }) / Double(max(1, filled.count))
    switch source {
    case .parts(let columns): header = Self.header(of: columns.nameColumn?.name, among: Self.streetNames)
    case .wholeAddress(let column): header = Self.header(of: column.name, among: Self.addressNames + Self.streetNames)
    }
  }

  /// One around each column that holds names, of those that are `free`.
  static func all(among free: [Column], sample: [Table.Row], map: MapEvidence) -> [StreetReading] {
    free.filter { column in
      guard !column.isEmpty, !column.holds(.flag) || isNamedAsStreet(column), !column.holds(.date) else { return false }
      if isNamedAsStreet(column) { return column.share { mayBeStreet($0, in: column) } >= 0.6 }
      return !StreetColumns.isOnlyAPart(column) && column.share(of: .name) >= 0.6 && !column.holds(.status)
        && column.share(where: AddressLife.isKnown) < 0.8
    }.map { StreetReading(.parts(StreetColumns(around: $0, among: free)), sample: sample, map: map) }
  }

  /// A rural road's name may look like an id, as CR2200W does. Unlike an id, it comes once for each of its houses.
  private static func mayBeStreet(_ text: String, in column: Column) -> Bool {
    Content.name.fits(text) || text.count <= 3 || StreetName(text).isRoute
      || (column.distinctShare < 0.8 && Content.identifier.fits(text) && text.contains(where: \.isLetter))
  }

  static func isNamedAsStreet(_ column: Column) -> Bool { column.name.isAmong(streetNames) }

  private static func header(of name: ColumnName?, among known: [String]) -> Header {
    guard let name, !name.isAmong(known) else { return .named }
    if name.streetFamily == .other { return .anotherStreet }
    if name.mentions(otherThings) { return .anotherThing }
    return name.mentions(streetWords) ? .hint : .nothing
  }

  private static func name(in row: Table.Row, from source: Source) -> String? {
    switch source {
    case .parts(let columns): columns.name(in: row)
    case .wholeAddress(let column): row[column].flatMap { AddressPoint.all(inFullAddress: $0).first?.street }
    }
  }

  func name(in row: Table.Row) -> String? { Self.name(in: row, from: source) }

  var columns: [Column] {
    switch source {
    case .parts(let columns): columns.inOrder
    case .wholeAddress(let column): [column]
    }
  }

  fileprivate var nameColumn: Column {
    if case .parts(let parts) = source, let name = parts.nameColumn { name } else { columns[0] }
  }

  var wholeAddress: Column? { if case .wholeAddress(let column) = source { column } else { nil } }
  var inWords: String { columns.map(\.name.text).joined(separator: " + ") }

  /// How much its values alone speak for it.
  var valueScore: Double { streetShare + mapShare }

  /// Whether it fits as well as one that names other streets.
  fileprivate func rivals(_ best: StreetReading) -> Bool {
    let isAsPlain = valueScore > best.valueScore - 0.3
    // "Address" may be where the owner gets mail.
    if wholeAddress != nil, best.wholeAddress != nil, header >= .hint, isAsPlain { return true }
    return best.header >= .hint ? best.valueScore < 0.1 : header >= best.header && isAsPlain
  }

  /// Whether the two name the same streets, however fully, wherever both name one.
  func agrees(with other: StreetReading) -> Bool {
    let both = zip(names, other.names).compactMap { a, b in a.flatMap { a in b.map { (a.core, $0.core) } } }
    return !both.isEmpty && both.count { $0.has($1) || $1.has($0) } * 10 >= both.count * 6
  }

  /// Of the rows that have a name, how many have a type or a direction in it. A name without them fits several streets.
  var fullness: Double {
    let parts = names.compactMap { $0 }.map { [$0.before, $0.type, $0.after].count { !$0.isEmpty } }
    return Double(parts.reduce(0, +)) / Double(max(1, parts.count))
  }
}

extension [StreetReading] {
  /// The readings of the rows' own street, the fullest first, and a `rival` that fits as well but names other streets.
  func choice() -> (own: [StreetReading], rival: StreetReading?) {
    func score(_ reading: StreetReading) -> Double { (reading.valueScore + 0.01) * (0.5 + reading.filledShare) }
    let bestHeader = filter { $0.filledShare > 0 }.map(\.header).max() ?? .nothing
    let byName = bestHeader >= .hint ? filter { $0.header == bestHeader }.least { -score($0) } : nil
    // A column with one value throughout is the town's, if another has several streets.
    let fitting = filter { $0.valueScore >= 0.5 }
    let plain = fitting.filter { $0.nameColumn.values.count > 1 }.nonEmpty ?? fitting
    guard
      var best = byName
        ?? plain.filter({ $0.header >= .anotherThing }).least(by: { -score($0) - ($0.header == .nothing ? 0.5 : 0) })
    else { return ([], nil) }
    var rival: StreetReading?
    for other in plain.sorted(by: { score($0) > score($1) }) where other.filledShare > 0.5 && !other.agrees(with: best)
    {
      if other.mapShare > best.mapShare + 0.4, other.header != .anotherStreet || best.valueScore < 0.1 {
        (best, rival) = (other, nil)
      } else if best.mapShare <= other.mapShare + 0.2, other.rivals(best) {
        rival = rival ?? other
      }
    }
    // A whole address comes last, since a unit or a town may cling to its street.
    func rank(_ reading: StreetReading) -> Double {
      let isWorse = reading.wholeAddress != nil || reading.columns.contains { $0.name.streetFamily != .own }
      return reading.fullness + reading.streetShare + (reading.columns == best.columns ? 0.1 : 0) - (isWorse ? 0.3 : 0)
    }
    let own = filter { other in
      let standsIn = other.header == .named && other.columns.contains { $0.name.streetFamily == .legacy }
      return other.columns == best.columns || standsIn || (other.header > .anotherThing && other.agrees(with: best))
    }
    // A second whole address that mostly agrees is the owner's, and must not stand in where the site's is missing.
    let whole =
      best.wholeAddress
      ?? own.filter { $0.wholeAddress != nil }.least { -Double($0.filledShare > 0.5 ? 1 : 0) - rank($0) }?.wholeAddress
    return (own.filter { $0.wholeAddress == nil || $0.wholeAddress == whole }.sorted { rank($0) > rank($1) }, rival)
  }
}
