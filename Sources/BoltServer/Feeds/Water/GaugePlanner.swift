import BoltBase
import BoltMarks
import BoltSystem
import BoltViewModel

/// Turns readings and forecasts into changes to water sources. A reading's entry has the gauge's own time.
package struct GaugePlanner {
  /// The binder's water sources.
  let known: [Mark]
  let now: Timestamp

  private static let mostGauges = 500, mostForecasts = 120
  /// NOAA writes -999 or -9999 for a value that it lacks.
  private static let missing = -999.0
  private static let datumSuffix = "_datum", qualifierSuffix = "_qualifier"
  /// In feet or meters: two services' stages of one moment differ by less if they share a datum, and no river changes by
  /// more than the second from its last reading to the start of its forecast.
  private static let sameDatum = 1.0, mostChange = 50.0

  package init(known: [Mark], now: Timestamp) {
    self.known = known
    self.now = now
  }

  /// `isSensorChosen` says that the source asks for certain time series, which then replace those that the marks kept to.
  package func plan(_ results: [Result<GaugeReading, any Error>], isSensorChosen: Bool = false) throws -> FeedPlan {
    var plan = FeedPlan()
    let all = try plan.readable(among: results)
    let gauges = Dictionary(grouping: all, by: \.gauge)
    guard gauges.count <= Self.mostGauges else {
      throw BoltError(
        "", "it has more than \(Self.mostGauges) gauges",
        "Name yours with monitoring_location_id or bbox in the address.")
    }
    if all.isEmpty { plan.warnings.append("It holds no reading.") }
    for (gauge, readings) in gauges.sorted(by: { $0.key < $1.key }) {
      add(readings, of: gauge, isSensorChosen: isSensorChosen, to: &plan)
    }
    return plan
  }

  private func mark(of gauge: String) -> Mark? {
    let answering = known.filter { [$0.id, $0.ref?.caseless].contains(gauge.caseless) || $0.ref == "USGS-" + gauge }
    return answering.first { !$0.isRemoved } ?? answering.first
  }

  private func add(_ readings: [GaugeReading], of gauge: String, isSensorChosen: Bool, to plan: inout FeedPlan) {
    let mark = mark(of: gauge)
    guard mark?.isRemoved != true else { return }
    let id = mark?.id ?? FeedPlan.markID(MarkKind.waterSource, gauge)
    // One dated ahead would hide all the true ones until then.
    let timely = readings.filter { $0.time.seconds < now.seconds + Timestamp.hour }
    if timely.allSatisfy({ $0.value == nil }) { plan.warnings.append("\(gauge) gives no value that can be used.") }
    let fields = Dictionary(grouping: timely, by: \.field).sorted {
      ($0.key != GaugeReading.stage ? 1 : 0, $0.key) < ($1.key != GaugeReading.stage ? 1 : 0, $1.key)
    }
    let sensors = fields.map {
      Self.oneSensor(among: $0.value, for: mark, mayChange: isSensorChosen, warnings: &plan.warnings)
    }
    let news = sensors.map { Self.news(among: $0.filter { $0.value != nil }, for: mark) }
    var opening = MarkChange()
    if mark == nil {
      opening.kind = MarkKind.waterSource
      opening.ref = gauge
    }
    if mark?.place.isNowhere != false {
      opening.place = readings.lazy.compactMap(\.place).first.map(MarkPlace.init(ground:))
      if opening.place == nil {
        plan.warnings.append("\(gauge) has no place. Leave skipGeometry out of the address, or move its mark.")
      }
    }
    if opening.kind != nil || opening.place != nil {
      plan.add(opening, to: id, at: news.joined().map(\.time).min() ?? now)
    }
    for (sensor, series) in zip(sensors, news) { record(series, latest: sensor.last, on: mark, id: id, in: &plan) }
  }

  /// `latest` may have no value, and then says why.
  private func record(
    _ series: [GaugeReading], latest: GaugeReading?, on mark: Mark?, id: String, in plan: inout FeedPlan
  ) {
    var written: [String: String] = [:]
    func changed(_ notes: [(suffix: String, value: String)], of field: String) -> [(name: String, value: String)] {
      notes.map { (name: field + $0.suffix, value: $0.value) }.filter { name, value in
        value != written.updateValue(value, forKey: name) ?? mark?[field: name] ?? ""
      }
    }
    for reading in series {
      let notes = [
        (MarkField.unitSuffix, reading.unit), (MarkField.sensorSuffix, reading.series),
        (Self.datumSuffix, reading.datum),
        (Self.qualifierSuffix, reading.qualifiers),
      ]
      var change = MarkChange()
      change.fields = [(reading.field, reading.value ?? "")] + changed(notes, of: reading.field)
      plan.add(change, to: id, at: reading.time)
    }
    guard let latest, latest.value == nil, !latest.qualifiers.isEmpty,
      mark?.fields.first(where: { $0.name == latest.field }).map({ $0.time <= latest.time }) ?? true
    else { return }
    var change = MarkChange()
    change.fields = changed([(Self.qualifierSuffix, latest.qualifiers + ", so no reading now")], of: latest.field)
    if !change.fields.isEmpty { plan.add(change, to: id, at: latest.time) }
  }

  /// Of one field's readings, oldest first, those of the sensor that the mark keeps to. Above and below a dam, two sensors
  /// of one gauge differ by the dam's height.
  private static func oneSensor(
    among readings: [GaugeReading], for mark: Mark?, mayChange: Bool, warnings: inout [String]
  )
    -> [GaugeReading]
  {
    let (gauge, field) = (readings[0].gauge, readings[0].field)
    let sensors = Dictionary(grouping: readings.sorted { $0.time < $1.time }, by: \.series).sorted { $0.key < $1.key }
      .map(\.value)
    let remedy = "Choose one with time_series_id in the address."
    if let kept = mark?[field: field + MarkField.sensorSuffix] {
      if let own = sensors.first(where: { $0[0].series == kept }) { return own }
      guard mayChange else {
        warnings.append(
          "\(gauge) has no \(field) from its sensor \(kept), but only from \(sensors.map { $0[0].series }.listed()). \(remedy)"
        )
        return []
      }
    }
    let last = mark?[field: field].flatMap(Double.init(decimal:))
    let newest = readings.map(\.time).max() ?? Timestamp()
    // The one that goes on from what the mark has, or else the one that reports most. A dead one is still listed.
    let chosen = sensors.least { sensor -> Double in
      let values = sensor.compactMap { $0.value.flatMap(Double.init(decimal:)) }
      let isDead = newest.seconds - sensor[sensor.count - 1].time.seconds > Timestamp.day
      guard let first = values.first, !isDead, sensor[0].isInstantaneous else { return .greatestFiniteMagnitude }
      return last.map { abs($0 - first) } ?? -Double(values.count)
    }
    if let chosen, sensors.count > 1 {
      warnings.append(
        "\(gauge) has \(sensors.count) sensors for \(field), and its mark keeps to \(chosen[0].series). \(remedy)")
    }
    return chosen ?? []
  }

  /// Of one sensor's readings, oldest first, those that the mark lacks.
  private static func news(among readings: [GaugeReading], for mark: Mark?) -> [GaugeReading] {
    let last = mark?.fields.first { $0.name == readings.first?.field }
    return readings.reversed().distinct(by: \.time.seconds).reversed().filter { reading in
      last.map { reading.time > $0.time || (reading.time == $0.time && reading.value != $0.value) } ?? true
    }
    .suffix(Sample.mostKept)
  }

  /// From the `stageflow` or `stageflow/forecast` answer of NOAA's National Water Prediction Service.
  package func plan(forecast answer: JSON, for gauge: String?) throws -> FeedPlan {
    let forecast = answer.keys.contains("forecast") ? answer["forecast"] : answer
    guard forecast.keys.contains("data") else {
      throw BoltError("", "it is no forecast of NOAA's water service", "Its address ends in /stageflow.")
    }
    guard let mark = gauge.flatMap(mark), !mark.isRemoved else {
      throw BoltError(
        "", "no water source has the ref \(gauge ?? "that it is for")", "Fetch the gauge first, and name it with gauge."
      )
    }
    let column = forecast["secondaryName"].string == "Stage" ? "secondary" : "primary"
    let samples = Self.samples(in: forecast, column: column)
    let (unit, own) = (forecast[column + "Units"].plainText, mark[field: GaugeReading.stage + MarkField.unitSuffix])
    guard samples.isEmpty || unit == own else {
      throw BoltError(
        "", "it is in \(unit), and \(mark.shortName) has no stage in that unit",
        "Fetch the gauge's parameter 00065 first.")
    }
    try Self.requireSameDatum(mark, observed: Self.samples(in: answer["observed"], column: column), forecast: samples)
    let field = GaugeReading.stage + MarkField.forecastSuffix
    let text = LevelHistory.forecastText(Array(samples.prefix(Self.mostForecasts)))
    var plan = FeedPlan()
    var change = MarkChange()
    change.fields = [(field, text)]
    if text != mark[field: field] ?? "" { plan.add(change, to: mark.id, at: now) }
    return plan
  }

  /// Oldest first.
  private static func samples(in series: JSON, column: String) -> [Sample] {
    series["data"].items.compactMap { row -> Sample? in
      guard let value = row[column].double, value > missing else { return nil }
      return row["validTime"].string.flatMap { Timestamp($0) }.map { Sample(value, at: $0) }
    }.sorted { $0.time < $1.time }
  }

  /// NOAA may measure a river from sea level where the USGS measures it from the gauge, and names neither.
  private static func requireSameDatum(_ mark: Mark, observed: [Sample], forecast: [Sample]) throws {
    guard let own = mark.fields.first(where: { $0.name == GaugeReading.stage })?.samples.last,
      let first = forecast.first
    else { return }
    let sameMoment = observed.filter { abs($0.time.seconds - own.time.seconds) <= Timestamp.hour }.least {
      abs($0.time.seconds - own.time.seconds)
    }
    guard abs((sameMoment ?? first).value - own.value) > (sameMoment == nil ? mostChange : sameDatum) else { return }
    throw BoltError(
      "",
      "it has \((sameMoment ?? first).value.plain) where \(mark.shortName) has \(own.value.plain), so the two are not measured from one datum",
      "Check that it is the forecast for this gauge.")
  }
}
