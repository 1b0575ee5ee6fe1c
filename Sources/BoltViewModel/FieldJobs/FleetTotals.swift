import BoltBase
import BoltMarks
import BoltSearch

/// What a vehicle costs to run, from its fields. A rate counts only with its unit.
struct Rates {
  private(set) var litersPerMeter: Double?, pricePerLiter: Double?, costPerMeter: Double?, costPerHour: Double?
  /// "fuel_use 5": those that are set and could not be read.
  private(set) var notUnderstood: [String] = []

  static let litersPerGallon = 3.785411784

  init(of vehicle: Mark) {
    let mile = Distance.metersPerUnit["mi"] ?? 1
    litersPerMeter = read(MarkField.rates[0], of: vehicle) { number, unit in
      if unit == "l100km" { return number / 100_000 }
      return number > 0 && unit == "mpg" ? Self.litersPerGallon / mile / number : nil
    }
    pricePerLiter = read(MarkField.rates[1], of: vehicle) { number, unit in
      if ["gal", "gallon"].contains(unit) { return number / Self.litersPerGallon }
      return ["l", "liter", "litre"].contains(unit) ? number : nil
    }
    costPerMeter = read(MarkField.rates[2], of: vehicle) { number, unit in
      Distance.metersPerUnit[unit].map { number / $0 }
    }
    costPerHour = read(MarkField.rates[3], of: vehicle) { number, unit in
      ["", "h", "hr", "hour"].contains(unit) ? number : nil
    }
  }

  /// "$3.80 per gal" is 3.8 and "gal".
  private mutating func read(_ field: String, of vehicle: Mark, as convert: (Double, String) -> Double?) -> Double? {
    guard let text = vehicle[field: field] else { return nil }
    let figures = text.utf8.drop { !$0.isDigit && $0 != "-" && $0 != "." }
    let unit = String(utf8: figures.drop { !$0.isLetter }).plainWords.filter { $0 != "per" }.joined()
    let rate = MarkWords.number(in: String(utf8: figures)).flatMap { $0 >= 0 ? convert($0, unit) : nil }
    if rate == nil { notUnderstood.append("\(field) “\(text)”") }
    return rate
  }
}

/// What some runs add up to. A figure is nil where nothing gives it.
package struct Totals {
  package let name: String
  private(set) var runCount = 0, seconds = 0.0
  private(set) var meters: Double?, liters: Double?, cost: Double?
  /// What the figures leave out.
  private(set) var gaps: [String] = []

  init(_ name: String, of runs: [Run], in fleet: Fleet) {
    self.name = name
    for run in runs { add(run, in: fleet) }
    gaps = gaps.distinct
  }

  private mutating func add(_ run: Run, in fleet: Fleet) {
    func sum(_ parts: Double?...) -> Double? { parts.compactMap { $0 }.nonEmpty?.reduce(0, +) }
    func product(_ amount: Double?, _ rate: Double?) -> Double? {
      amount.flatMap { amount in rate.map { amount * $0 } }
    }
    let vehicle = fleet.vehicle(of: run)
    let (rates, own) = (Rates(of: vehicle ?? Mark()), vehicle?.shortName ?? "a removed vehicle")
    let (driven, time) = (fleet.meters(of: run), run.seconds(at: fleet.map.now))
    let fuel = product(driven, rates.litersPerMeter)
    let price = sum(
      product(fuel, rates.pricePerLiter), product(driven, rates.costPerMeter),
      product(time / Double(Timestamp.hour), rates.costPerHour))
    runCount += 1
    seconds += time
    meters = sum(meters, driven)
    liters = sum(liters, fuel)
    cost = sum(cost, price)
    if driven == nil { gaps.append("a distance of \(own) is not known") }
    if rates.litersPerMeter == nil { gaps.append("\(own) has no fuel_use") }
    if [rates.pricePerLiter, rates.costPerMeter, rates.costPerHour].allSatisfy({ $0 == nil }) {
      gaps.append("\(own) has no cost set")
    }
    gaps += rates.notUnderstood.map { "\($0) of \(own) is not understood" }
  }

  /// "3.2 mi, 45 min, 0.6 gal, cost 78.50".
  package func inWords(inFeet: Bool) -> String {
    let minutes = (seconds / 60).whole
    let fuel = liters.map {
      inFeet ? "\(($0 / Rates.litersPerGallon).rounded(places: 1).plain) gal" : "\($0.rounded(places: 1).plain) L"
    }
    let cents = cost.map { ($0 * 100).whole }
    return [
      meters.map { Distance(meters: $0).inWordsForDriving(inFeet: inFeet) },
      minutes < 60 ? "\(minutes) min" : "\(minutes / 60) h \(minutes % 60) min", fuel,
      cents.map { "cost \($0 / 100).\(String($0 % 100).leftPadded(to: 2, with: "0"))" },
    ].compactMap { $0 }.joined(separator: ", ")
  }

  var gapsInWords: String? { gaps.isEmpty ? nil : "Not counted: \(gaps.listed(most: 4))." }

  static var columns: [CSV.Column<Totals>] {
    [
      .init("name") { $0.name }, .init("runs") { $0.runCount }, .init("meters") { $0.meters?.rounded() },
      .init("minutes") { ($0.seconds / 60).rounded(places: 1) }, .init("liters") { $0.liters?.rounded(places: 2) },
      .init("cost") { $0.cost?.rounded(places: 2) }, .init("not_counted") { $0.gaps.joined(separator: "; ") },
    ]
  }
}

extension Fleet {
  func totals(of run: Run) -> Totals {
    Totals(vehicle(of: run)?.shortName ?? run.mark.text, of: [run], in: self)
  }

  /// For each incident or each vehicle that has runs, the latest first.
  package func totals(by kind: String) -> [Totals] {
    func owner(_ run: Run) -> String { kind == MarkKind.vehicle ? run.vehicle : run.incident }
    var names: [String: String] = [:]
    for mark in map.lookup(kind, .everywhere) { names[mark.id] = mark.shortName }
    let groups = Dictionary(grouping: runs, by: owner)
    return runs.reversed().map(owner).distinct.map { Totals(names[$0] ?? "Removed", of: groups[$0] ?? [], in: self) }
  }

  /// The vehicles of an incident, for its report.
  func account(of incident: Mark) -> [Report.Block] {
    let own = runs(on: incident)
    guard !own.isEmpty else { return [.paragraph("No vehicle was assigned.")] }
    let lines = own.map { run -> Report.Block in
      let (figures, state) = (totals(of: run), run.isOpen ? "still out" : "released")
      return .fact(
        label: figures.name, value: "from \(run.mark.time.local), \(state); \(figures.inWords(inFeet: inFeet))")
    }
    let all = Totals("", of: own, in: self)
    return [.heading("Vehicles")] + lines + [.fact(label: "Total", value: all.inWords(inFeet: inFeet))]
      + [all.gapsInWords].compactMap { $0.map { .paragraph($0) } }
  }
}
