import BoltBase
import BoltMarks

/// The columns of a table that hold a hydrant's flow, each with the unit of its bare numbers.
package struct FlowColumns {
  package struct Source {
    package let column: Column
    /// Nil where nothing tells, so that a bare number gets no class.
    let unit: Flow.Unit?
    /// Neither the column nor the user named it.
    package let isUnitAssumed: Bool
    fileprivate let basis: Basis
  }

  /// At what pressure a flow was taken. NFPA 291's classes go by the last.
  fileprivate enum Basis: Comparable { case fullBore, measured, available, at20psi }

  /// The one that counts first.
  package let sources: [Source]
  /// Of the day on which each was measured.
  package let dates: (column: Column, days: DayColumn)?
  /// Of each row's unit.
  private let unitColumn: Column?

  private static let flowNames: PhraseList = """
    flow, flows, flowrate, flowgpm, fireflow, ratedflow, testflow, availflow, capacity, discharge, q20, aff, durchfluss*, \
    leistung, zufluss, liefermenge, entnahmemenge, debit*, caudal, portata, vazao, capaciteit, debiet
    """
  /// A column with one of these in its name is about the flow, and is not the flow.
  private static let besideFlow: PhraseList = """
    date, time, dir*, class, color, colour, code, by, psi, press*, status, year, yr, duration, req*, need*, id, hydrant id, \
    unit*, source, method, coef*, static, datum, druck, tank
    """
  private static let testNames: PhraseList =
    "test*, flow*, lasttest*, lastflow*, datetest*, messdatum, messung*, essai*, mesure*"
  private static let otherDates: PhraseList =
    "next*, due, sched*, plan*, valve, press*, hydrostatic, nachste*, prochain*"
  private static let englishNames: PhraseList = """
    hydrant, hyd, available, avail, calculated, calc, measured, observed, estimated, actual, design, current, capacity, tested, \
    test, total, flow, flows, fire, rated, rate, psi, max, at, last, residual, pitot, flowrate, fireflow, ratedflow, testflow, \
    availflow, aff, q, discharge
    """
  /// The United States and Canada.
  private static let landOfGallons = Rect(-180, 17, -52, 72)
  /// No town's hydrants give so few gallons or liters a minute, or so many liters a second or cubic meters an hour.
  private static let fewestPerMinute = 250.0
  /// Above this, a column holds dates, or liters an hour.
  private static let mostPerMinute = 8000.0

  /// `place` is any of the table's. `usesGallons` is false for a metric binder.
  package init(_ table: Table, options: TableOptions, at place: LonLat, usesGallons: Bool) throws {
    let columns = try table.column(named: options.flow).map { [$0] } ?? table.columns.filter(Self.holdsFlows)
    let unitColumn = table.columns.first { column in
      column.hasFewValues && column.share { !$0.startsWithDigit && Flow("100 " + $0, usual: nil) != nil } >= 0.8
    }
    let isInAmerica = Self.landOfGallons.contains(place.asPoint)
    let mayBeGallons = usesGallons && isInAmerica && !columns.isEmpty && !table.showsMetricUsage
    let all = columns.map { column in
      let named = options.flowUnit ?? column.name.flowUnit
      return Source(
        column: column, unit: named ?? Self.unit(of: column, mayBeGallons: mayBeGallons, isInAmerica: isInAmerica),
        isUnitAssumed: named == nil && unitColumn == nil, basis: Self.basis(of: column.name))
    }
    sources = (all.filter { $0.basis != .fullBore }.nonEmpty ?? all).sorted { $0.basis > $1.basis }
    self.unitColumn = options.flowUnit == nil ? unitColumn : nil
    let dated = table.columns.first { column in
      !columns.contains(column) && column.name.mentions(Self.testNames) && !column.name.mentions(Self.otherDates)
        && column.share { !TableTime.readings(of: $0).isEmpty } >= 0.5
    }
    dates = dated.map { ($0, DayColumn($0.values.map(\.text))) }
  }

  /// The row's flow on the best basis that it has; of several such, the lowest.
  package func flow(in row: Table.Row) -> (text: String, unit: Flow.Unit?, source: Source)? {
    let filled = sources.compactMap { source in
      row[source.column].map {
        (text: $0, unit: row[unitColumn].flatMap(Flow.Unit.init(in:)) ?? source.unit, source: source)
      }
    }
    // Like 0, it says that nothing was measured.
    guard filled.first?.text != "9999" else { return nil }
    guard filled.count > 1 else { return filled.first }
    return filled.filter { $0.source.basis == filled[0].source.basis }.least {
      Flow($0.text, usual: $0.unit)?.gallonsPerMinute ?? .infinity
    }
  }

  static func holdsFlows(_ column: Column) -> Bool {
    let name = column.name
    if column.share(of: .flowWithUnit) >= 0.5 { return true }
    let rest = basis(of: name) == .at20psi ? name.words.filter { $0 != "psi" } : name.words
    guard name.mentions(flowNames) || name.flowUnit != nil, !besideFlow.isIn(rest) else { return false }
    return column.isEmpty
      || (!column.holds(.flag) && column.share { $0.drop { ">≥=~ ".contains($0) }.first?.isNumber == true } >= 0.3)
  }

  private static func basis(of name: ColumnName) -> Basis {
    if name.words.contains("20") || name.mentions("1 bar, 15 bar, 14 bar, 140 kpa, 138 kpa") { return .at20psi }
    if name.mentions("avail*, rated*, fire flow, aff, calc*") { return .available }
    return name.mentions("max*, gueule, 0 psi, 0 bar, free") ? .fullBore : .measured
  }

  private static func unit(of column: Column, mayBeGallons: Bool, isInAmerica: Bool) -> Flow.Unit? {
    let own = column.values.compactMap { Flow($0.text, usual: nil)?.unit }.distinct
    let numbers = column.values.flatMap { value in
      repeatElement(MarkWords.number(in: value.text) ?? 0, count: Flow(value.text, usual: nil) == nil ? value.count : 0)
    }
    guard own.count <= 1, let usual = numbers.filter({ $0 > 0 }).median, usual < mostPerMinute else { return nil }
    let isPerMinute = usual >= fewestPerMinute
    if let unit = own.first {
      return isPerMinute == ![.litersPerSecond, .cubicMetersPerHour].contains(unit) ? unit : nil
    }
    if column.name.words.allSatisfy({ $0.isDigits || englishNames.contains($0) }) {
      return mayBeGallons && isPerMinute ? .gallonsPerMinute : nil
    }
    // A name that is more than the word for flow may hold a unit that is not known.
    guard !isInAmerica, column.name.words.allSatisfy({ $0.isDigits || $0 == "bar" || flowNames.contains($0) }) else {
      return nil
    }
    if isPerMinute { return .litersPerMinute }
    // France's national schema, and the Dutch water companies, count cubic meters an hour.
    return column.name.mentions("debit*, capaciteit") ? .cubicMetersPerHour : nil
  }
}

extension Table {
  private static let metricNames: PhraseList = """
    bar, kpa, mm, dn, bemerk*, anmerk*, ort, strasse*, standort, gemeinde, rue, commune, remarque*, adresse, calle, municipio, \
    direccion, observaciones, comune, indirizzo, rua, endereco, straat*, opmerk*
    """

  /// Its statuses, its numbers or its units are not those of an American table.
  fileprivate var showsMetricUsage: Bool {
    columns.contains { column in
      // No hydrant's pipe is 50 inches wide.
      if column.name.key.has("diam"), column.share(where: { Double(decimal: $0) ?? 0 >= 50 }) > 0.5 { return true }
      if column.name.mentions(Self.metricNames) || column.name.text.utf8.contains(where: \.isWide) { return true }
      return column.values.prefix(10).contains { text, _ in
        let key = text.squashed
        let isForeignStatus =
          key.count > 3 && StatusVocabulary.working.contains(key) && !StatusVocabulary.workingInEnglish.contains(key)
        let hasDecimalComma = Content.coordinate.fits(text) && !text.has(".") && text.cut(at: ",")?.after.count != 3
        return isForeignStatus || hasDecimalComma
          || (text.startsWithDigit && ["bar", "kpa"].contains(where: key.hasSuffix))
      }
    }
  }
}

extension ColumnName {
  fileprivate var flowUnit: Flow.Unit? { words.isEmpty ? nil : Flow.Unit(in: text) }
}
