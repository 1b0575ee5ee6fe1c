import BoltBase
import BoltPlaces

/// Which columns of a table hold the parts of an address.
struct AddressColumns {
  private let number: NumberColumns?
  /// A row's street comes from the first of these that gives it one.
  private let streets: [StreetReading]
  /// Number and street in one.
  private let whole: Column?
  private let units: UnitColumns
  private let towns: [Column]
  /// They stand for the street where a row has none.
  private let hamlets: [Column]
  /// Towns in which no row has a street.
  private var streetlessTowns: Set<String> = []
  private let locations: RowCache<Location>

  private struct Location {
    var street: String?
    let hamlet: String?, towns: [String]
  }

  static let telltales = NumberReading.names + StreetReading.telltales

  /// A file may have several, and dispatch may use any.
  private static let townNames: PhraseList = """
    city, cityname, sitecity, situscity, town, townname, township, muni*, comm, communit*, commune, msagcomm*, postcomm*, village, \
    locality, borough, po name, zip name, ort, ortsname, ortsteil, stadt, gemeinde*, dorf, woonplaats*, plaatsnaam, gemeente*, \
    comune, concelho, cidade, localidad*
    """
  private static let hamletNames: PhraseList = """
    addr place, hamlet, lieu dit, nom ld, ortsteil, ortschaft, weiler, dorf, frazione, localita, lugar, aldea, buurtschap
    """
  private static let sampleSize = 3000, streetSampleSize = 300

  /// `placed` are the rows that have a place, and `free` the columns that have no use yet.
  init(
    _ table: Table, placed: [(row: Table.Row, place: LonLat)], free: [Column], options: TableOptions, map: MapEvidence
  ) throws {
    let near = placed.lazy.filter { map.covers($0.place) }.prefix(Self.sampleSize)
    let sample = near.count >= Self.streetSampleSize ? Array(near) : Array(placed.prefix(Self.sampleSize))
    let few = stride(from: 0, to: sample.count, by: 1 + sample.count / Self.streetSampleSize).map { sample[$0].row }
    let chosenNumber = try table.column(named: options.number)
    let streetParts = free.filter {
      $0 != chosenNumber && !NumberColumns.isNamedAsSuffix($0) && !NumberColumns.isNamedAsPrefix($0)
    }
    streets = try Self.streets(
      of: table, among: streetParts, chosen: options.street, hasChosenNumber: chosenNumber != nil, sample: few, map: map
    )
    whole = streets.lazy.compactMap(\.wholeAddress).first

    let (streets, rest) = (
      streets, free.filter { [streets] column in !streets.contains { $0.columns.contains(column) } }
    )
    let sites = sample.map { row, place in
      NumberReading.Site(row: row, place: place, street: streets.lazy.compactMap { $0.name(in: row) }.first ?? "")
    }
    let numberColumn = try chosenNumber ?? Self.number(of: table, among: rest, sites: sites, whole: whole, map: map)
    number = numberColumn.map { NumberColumns(around: $0, among: rest, sample: few) }
    units = UnitColumns(among: rest.filter { [number] in number?.columns.contains($0) != true })
    let names = rest.filter { $0.holds(.name) && $0.name.streetFamily != .other }
    towns = names.filter { Self.isTown($0, sample: sample) }
    hamlets = names.filter { $0.name.mentions(Self.hamletNames) }
    locations = RowCache(streets.filter { $0.wholeAddress == nil }.flatMap(\.columns) + towns + hamlets)
    guard whole != nil || (number != nil && !(streets.isEmpty && hamlets.isEmpty)) else {
      throw BoltError(
        table.file, "no columns of house number and street were found among \(table.columnNames)",
        "Name them with --number-column and --street-column.")
    }
    if sites.contains(where: \.street.isEmpty) {
      let withStreets = Set(sites.filter { !$0.street.isEmpty }.flatMap { site in towns.compactMap { site.row[$0] } })
      let without = sites.flatMap { site in towns.compactMap { site.row[$0] } }.filter { !withStreets.contains($0) }
      streetlessTowns = Set(without.tally.filter { $0.value > 1 }.keys)
    }
  }

  private static func streets(
    of table: Table, among free: [Column], chosen: String?, hasChosenNumber chosenNumber: Bool, sample: [Table.Row],
    map: MapEvidence
  ) throws
    -> [StreetReading]
  {
    let hasNumberColumn = free.contains { $0.name.isAmong(NumberReading.names) } || chosenNumber
    // "10 Mile Rd" and "Route 9" look like whole addresses.
    func isWhole(_ column: Column) -> Bool {
      column.share(of: .wholeAddress) >= (hasNumberColumn && StreetReading.isNamedAsStreet(column) ? 1.1 : 0.6)
    }
    if chosen != nil {
      let columns = try table.columns(named: chosen)
      let isOneWhole = columns.count == 1 && isWhole(columns[0]) && !hasNumberColumn
      return [
        StreetReading(
          isOneWhole ? .wholeAddress(columns[0]) : .parts(StreetColumns(inOrder: columns)), sample: sample, map: map)
      ]
    }
    let readings =
      StreetReading.all(among: free.filter { !isWhole($0) }, sample: sample, map: map)
      + free.filter(isWhole).map { StreetReading(.wholeAddress($0), sample: sample, map: map) }
    let (own, rival) = readings.choice()
    guard let rival, let first = own.first else { return own }
    throw BoltError(
      table.file,
      "its streets could be in \(first.columns.map(\.withExamples).listed()), or in \(rival.columns.map(\.withExamples).listed())",
      "Choose with --street-column.")
  }

  private static func number(
    of table: Table, among free: [Column], sites: [NumberReading.Site], whole: Column?, map: MapEvidence
  ) throws
    -> Column?
  {
    switch free.compactMap({ NumberReading($0, sites: sites) }).choice(map: map, whole: whole) {
    case .column(let column): return column
    case .none: return nil
    case .either(let one, let other):
      throw BoltError(
        table.file, "its house numbers could be in \(one.withExamples), or in \(other.withExamples)",
        "Choose with --number-column.")
    }
  }

  /// By its name, or because each of its values has an area to itself.
  private static func isTown(_ column: Column, sample: [(row: Table.Row, place: LonLat)]) -> Bool {
    let name = column.name
    // NENA's third to fifth administrative levels.
    if name.mentions(townNames) || ["a3", "a4", "a5"].contains(name.key) {
      return !name.mentions("source, code, id, type, certif*")
    }
    guard name.isGeneric, column.values.count > 1, column.distinctShare <= 0.2, !column.holds(.status) else {
      return false
    }
    let some = stride(from: 0, to: sample.count, by: 1 + sample.count / 200).map { sample[$0] }
    let alike = some.count { own in
      let neighbor = some.filter { $0.row.index != own.row.index }.least {
        $0.place.asPoint.distance(to: own.place.asPoint)
      }
      return neighbor?.row[column] == own.row[column]
    }
    return alike * 10 >= some.count * 9 && column.share(ofRowsWith: column.values[0].text) < 0.9
  }

  var usedColumns: [Column] { (number?.columns ?? []) + streets.flatMap(\.columns) + units.columns + towns + hamlets }

  /// What each part is read from.
  var inWords: [String] {
    let parts: KeyValuePairs<String, String?> = [
      "number": number?.columns.map(\.name.text).joined(separator: " + ") ?? whole?.name.text,
      "street": (streets.prefix(1).map(\.inWords) + hamlets.map(\.name.text)).joined(separator: ", or else "),
      "unit": units.columns.map(\.name.text).joined(separator: " + ").nonEmpty,
      "town": towns.map(\.name.text).listed().nonEmpty,
    ]
    return parts.compactMap { part, columns in columns.map { "\(part): \($0)" } }
  }

  /// One for each of the row's house numbers.
  func points(in row: Table.Row, at place: LonLat) -> [AddressPoint] {
    let given = number?.text(in: row)
    let inWhole = given == nil || towns.isEmpty ? row[whole].map(AddressPoint.all(inFullAddress:)) ?? [] : []
    var located = locations.value(for: row) { location(of: row) }
    if located.street == nil { located.street = streets.lazy.compactMap { $0.name(in: row) }.first ?? located.hamlet }
    let numbers = given.map { $0.isDigits ? [$0] : $0.houseNumbers.nonEmpty ?? [$0] } ?? inWhole.map(\.number)
    let unit = units.text(in: row) ?? number?.unit(in: row) ?? inWhole.first?.unit
    // OpenStreetMap lists a street's names as it does numbers.
    let street = located.street ?? ""
    return (street.has(";") ? street.parts(";").map(\.trimmed) : [street]).flatMap { street in
      numbers.map { number in
        var point = AddressPoint(number: number, street: street, place: place)
        point.unit = unit
        point.towns = located.towns.nonEmpty ?? inWhole.first?.towns ?? []
        return point
      }
    }
  }

  /// But for what only a whole address says, which no other row shares.
  private func location(of row: Table.Row) -> Location {
    // A town's number in some register is nothing that dispatch says.
    let named = towns.compactMap { row[$0] }.filter {
      !$0.isDigits && !$0.isPlaceholder && $0.squashed != "unincorporated"
    }
    let townNames = named.map { town in
      var words = town.words
      words.dropStateAndPostalCode()
      return words.joined(separator: " ")
    }
    return Location(
      street: streets.prefix { $0.wholeAddress == nil }.lazy.compactMap { $0.name(in: row) }.first,
      hamlet: hamlets.lazy.compactMap { row[$0] }.first ?? named.first(where: streetlessTowns.contains),
      towns: townNames.distinct)
  }
}
