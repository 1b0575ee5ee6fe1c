import BoltBase
import BoltMarks

/// One reading of a water source over time, past and forecast.
package struct LevelHistory {
  struct Crossing {
    let time: Timestamp
    /// "stage rose into flood".
    let words: String
  }

  let reading: PlacedMark.Reading
  /// Both oldest first.
  package let past: [Sample], forecast: [Sample]
  let scale: MarkKind.Scale

  package static func all(of placed: PlacedMark, at now: Timestamp) -> [LevelHistory] {
    placed.readings.filter { !$0.field.samples.isEmpty }.map { reading in
      let name = reading.field.name
      let forecast = Self.samples(inForecast: placed.mark[field: name + MarkField.forecastSuffix] ?? "")
      return LevelHistory(
        reading: reading,
        past: Array(reading.field.samples.reversed()).distinct { $0.time.seconds }.sorted { $0.time < $1.time },
        forecast: forecast.filter { $0.time > now },
        scale: placed.kind.scales.first { $0.field == name } ?? MarkKind.Scale(field: name, bands: []))
    }
  }

  /// "2026-03-14T12:00:00Z 5.2, 2026-03-14T18:00:00Z 5.9".
  package static func forecastText(_ samples: [Sample]) -> String {
    samples.map { "\($0.time.text) \($0.value.plain)" }.joined(separator: ", ")
  }

  private static func samples(inForecast text: String) -> [Sample] {
    text.parts(",").compactMap { part in
      guard case let words = part.words, words.count == 2, let time = Timestamp(words[0]) else { return nil }
      return Double(decimal: words[1]).map { Sample($0, at: time) }
    }
  }

  /// When it came into the band that it is in. Nil if it has been there as long as is known.
  var lastCrossing: Crossing? {
    let samples = reading.field.samples
    guard let band = reading.band,
      let before = samples.lastIndex(where: { scale.band(of: $0.value)?.name != band.name }),
      before + 1 < samples.count
    else { return nil }
    let way = samples[before].value < samples[before + 1].value ? "rose" : "fell"
    return Crossing(time: samples[before + 1].time, words: "\(reading.field.name) \(way) into \(band.name)")
  }

  /// "Forecast: highest 12.4 ft (flood) at 2026-03-15 06:00".
  package var outlook: String? {
    guard let peak = forecast.least(by: { -$0.value }) else { return nil }
    let words = [peak.value.plain, reading.unit, scale.band(of: peak.value).map { "(\($0.name))" }].compactMap { $0 }
    return "Forecast: highest \(words.joined(separator: " ")) at \(peak.time.local)"
  }
}
