import BoltBase
import BoltPlaces

/// A column that may hold the house numbers, with the evidence for it.
struct NumberReading {
  /// A row whose street is settled.
  struct Site {
    let row: Table.Row
    let place: LonLat
    let street: String
  }

  private struct House {
    let site: Site
    let key: String
    let value: Int
  }

  /// What its column's name says, from the worst to the best.
  enum Header: Comparable { case anotherNumber, anotherThing, nothing, hint, named }

  let column: Column
  let header: Header
  private let houses: [House]

  static let names = [
    "addnumber", "housenumber", "addrhousenumber", "addressnumber", "streetnumber", "housenum", "houseno", "housenbr",
    "hsenum", "hseno", "hsenbr", "addrnum", "addrnbr", "addrno", "addnum", "addno", "stnum", "strnum", "streetnum",
    "streetno", "stnumber", "stno", "sitenum", "civicnumber", "civicnum", "hausnummer", "hausnr", "hnr", "huisnummer",
    "number", "numero", "house", "civico",
  ]
  private static let hints: PhraseList =
    "porta, san, pao, num, number, nbr, no, nr, numero, nummer, hausn*, huisn*, civi*, house*, hse, addr, address, portal"
  private static let otherThings: PhraseList = """
    sao, status, state, uprn, usrn, udprn, cp, id, fid, oid, gid, objectid*, row, index, seq*, zip*, post*, plz, cep, unit*, apt, suite, floor, room, box, bldg, year, parcel*, \
    lot, block, quadra, face, ward, district, zone, code, cod, esn, fips, elev*, pre, prefix, plus, page, map, grid, phone
    """
  /// In fewer rows, no pattern tells anything.
  private static let fewestRows = 10
  private static let mostLookedUp = 60
  /// In meters: two rows this far apart are not one address.
  private static let anotherHouse = 60.0

  /// Nil unless it holds numbers.
  init?(_ column: Column, sites: [Site]) {
    header = Self.header(of: column.name)
    let share =
      header == .named
      ? column.share { $0.startsWithDigit || Content.houseNumber.fits($0) } : column.share(of: .houseNumber)
    guard share >= 0.5, column.share(of: .coordinate) < 0.5 || column.holds(.houseNumber),
      column.share(of: .wholeAddress) < 0.6,
      header == .named || (column.filledShare >= 0.3 && !NumberColumns.isNamedAsSuffix(column))
    else { return nil }
    self.column = column
    houses = sites.compactMap { site in
      guard let number = site.row[column]?.houseNumbers.first.flatMap(HouseNumber.init) else { return nil }
      return House(site: site, key: number.key, value: number.value())
    }
  }

  private static func header(of name: ColumnName) -> Header {
    if name.isAmong(names) { return .named }
    if name.streetFamily == .other { return .anotherNumber }
    if name.mentions(otherThings) || ["id", "code", "kode"].contains(where: name.key.hasSuffix) {
      return .anotherThing
    }
    return name.mentions(hints) || ["nr", "no", "num", "nbr"].contains(where: name.key.hasSuffix) ? .hint : .nothing
  }

  /// Of its rows by which the sheets print any number, how many have that one.
  func share(printedOn map: MapEvidence) -> Double {
    let shown = houses.filter { map.covers($0.site.place) }
    let some = stride(from: 0, to: shown.count, by: 1 + shown.count / Self.mostLookedUp).map { shown[$0] }
    let verdicts = some.compactMap { house in
      map.numbersNear(house.site.place).nonEmpty?.contains { HouseNumber($0)?.value() == house.value }
    }
    // One or two may agree by chance.
    return verdicts.count < min(3, max(1, houses.count)) ? 0 : Double(verdicts.count { $0 }) / Double(verdicts.count)
  }

  /// Of its rows that have a whole address, how many have their number in it.
  func share(repeatedIn whole: Column) -> Double {
    let verdicts = houses.prefix(300).compactMap { house in
      house.site.row[whole].flatMap { AddressPoint.all(inFullAddress: $0).first }.map { point in
        point.number.split { !$0.isNumber }.contains { Int($0) == house.value }
          || HouseNumber.key(of: point.number) == house.key
      }
    }
    return Double(verdicts.count { $0 }) / Double(max(1, verdicts.count))
  }

  /// It goes on counting from one street into the next, or is each row's own position.
  var countsRows: Bool {
    guard houses.count > 1 else { return houses.first.map { $0.value == $0.site.row.index + 1 } ?? false }
    if houses.allSatisfy({ $0.value - $0.site.row.index == houses[0].value - houses[0].site.row.index }),
      houses[0].value <= 1
    {
      return true
    }
    let values = houses.map(\.value)
    guard houses.count >= Self.fewestRows, Set(houses.map(\.site.street)).count > 2, Set(values).count == values.count
    else { return false }
    let rises = zip(values, values.dropFirst()).allSatisfy { $0 < $1 }
    return rises || (values.max() ?? 0) - (values.min() ?? 0) < values.count * 13 / 10
  }

  /// Most of its addresses would lie in several places, as with a postal code for a number.
  var repeatsItself: Bool {
    if houses.count > 1, column.values.count == 1, header != .named { return true }
    let groups = Dictionary(grouping: houses) { "\($0.key) \($0.site.street)" }.values
    let spread = groups.filter { group in
      group.contains { $0.site.place.meters(to: group[0].site.place) > Self.anotherHouse }
    }
    return houses.count >= Self.fewestRows && 2 * spread.reduce(0) { $0 + $1.count } > houses.count
  }

  /// Whether houses with neighboring numbers stand near each other. Nil if there are too few to tell.
  var runsAlongStreets: Bool? {
    var (inOrder, atRandom, stepCount) = (0.0, 0.0, 0)
    for side in Dictionary(grouping: houses, by: { "\($0.value % 2) \($0.site.street)" }).values {
      let places = side.distinct(by: \.value).sorted { $0.value < $1.value }.map(\.site.place)
      guard places.count >= 4 else { continue }
      inOrder += zip(places, places.dropFirst()).reduce(0) { $0 + $1.0.meters(to: $1.1) }
      let spread = places.indices.map { places[$0].meters(to: places[($0 + places.count / 2) % places.count]) }
      atRandom += spread.reduce(0, +) * Double(places.count - 1) / Double(places.count)
      stepCount += places.count - 1
    }
    return stepCount < 6 ? nil : inOrder < 0.6 * atRandom
  }

  var isPlausible: Bool { !countsRows && !repeatsItself && runsAlongStreets != false }
}

extension [NumberReading] {
  enum Choice {
    case column(Column)
    /// The whole address has it, or nothing does.
    case none
    case either(Column, Column)
  }

  /// The one that the sheets or a whole address bear out, or else the one that its name and its order speak for.
  func choice(map: MapEvidence, whole: Column?) -> Choice {
    let byName = filter { $0.header >= .hint }.sorted { $0.header > $1.header }
    let named = byName.first { $0.header == .named || (whole == nil && $0.isPlausible) }
    if let named, count == 1, whole == nil { return .column(named.column) }
    let candidates = (named.map { [$0] } ?? []) + filter { $0.header != .anotherNumber || named?.isPlausible != true }
    let support = candidates.map { reading in
      (reading, Swift.max(reading.share(printedOn: map), whole.map(reading.share(repeatedIn:)) ?? 0))
    }
    if let best = support.map(\.1).max(), best >= 0.5, let first = support.first(where: { $0.1 >= 0.8 * best }) {
      return .column(first.0.column)
    }
    let orderly = filter { $0.column != named?.column && $0.isPlausible && $0.runsAlongStreets == true }
    if let named {
      if named.isPlausible { return .column(named.column) }
      if whole != nil { return .none }
      return orderly.first.map { .either(named.column, $0.column) } ?? .column(named.column)
    }
    guard whole == nil else { return .none }
    let fitting =
      orderly.filter { $0.header == .nothing }.nonEmpty ?? filter { $0.header == .nothing && $0.isPlausible }
    if fitting.count > 1 { return .either(fitting[0].column, fitting[1].column) }
    // A lone column under a name such as "No." is all that a short list has.
    return (fitting.first ?? byName.first { !$0.countsRows || $0.column.rowCount < 3 }).map { .column($0.column) }
      ?? .none
  }
}
