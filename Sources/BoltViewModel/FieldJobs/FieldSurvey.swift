import BoltBase
import BoltMarks

/// A walk on which things are recorded by symbol. Its own mark holds the legend, and each observation names it.
package struct FieldSurvey {
  package struct Entry {
    let mark: Mark
    /// When it was seen, which may have been corrected.
    package let time: Timestamp

    /// On its survey's own picture, as shares of the width and the height.
    var point: Point? {
      let percent = [MarkField.pictureX, MarkField.pictureY].compactMap { mark[field: $0].flatMap(MarkWords.number) }
      return percent.count == 2 ? Point(percent[0], percent[1]) * 0.01 : nil
    }
  }

  let mark: Mark

  static let timeField = "observed"
  private static let legendField = "legend", nameField = "survey"
  /// An entry fades for this long, and then stays faint.
  private static let fadeTime = 10 * Timestamp.minute, faintest = 0.3

  package init(_ mark: Mark) { self.mark = mark }

  package var name: String { mark.text }
  /// Clearing starts the next, and leaves the earlier ones to be looked at.
  package var round: Int { Self.round(of: mark) }

  private static func round(of mark: Mark) -> Int { mark[field: MarkField.round].flatMap { Int($0) } ?? 1 }

  /// "● Pothole; ▲ Blocked lane".
  package var legend: [SurveySymbol] {
    (mark[field: Self.legendField] ?? "").parts(";").compactMap { part in
      part.trimmed.cut(at: " ").map { SurveySymbol(sign: $0.before, name: $0.after.trimmed) }
    }
  }

  /// Oldest first.
  package func entries(inRound round: Int, on map: MarkMap) -> [Entry] {
    let own = map.lookup(MarkKind.observation, .everywhere).filter {
      $0[field: Self.nameField] == name && Self.round(of: $0) == round
    }
    return own.map { Entry(mark: $0, time: $0[field: Self.timeField].flatMap { Timestamp($0) } ?? $0.time) }
      .sorted { ($0.time, $0.mark.id) < ($1.time, $1.mark.id) }
  }

  /// The legend's symbols, and then any that have left it.
  package func counts(of entries: [Entry]) -> [(symbol: SurveySymbol, count: Int)] {
    let used = entries.compactMap { SurveySymbol(of: $0.mark) }
    let tally = used.map { $0.sign }.tally
    return (legend + used).distinct { $0.sign }.map { ($0, tally[$0.sign] ?? 0) }
  }

  /// From 1 for an entry of this moment.
  static func opacity(of entry: Entry, at moment: Timestamp) -> Double {
    max(faintest, min(1, 1 - Double(moment.seconds - entry.time.seconds) / Double(fadeTime))).rounded(places: 1)
  }

  /// The counts of its current round, and its entries on its own picture.
  func report(on map: MarkMap) -> Report {
    let all = entries(inRound: round, on: map)
    var report = Report(title: "Survey " + name)
    if let first = all.first, let last = all.last {
      report.blocks.append(.fact(label: "Round \(round)", value: "\(first.time.local) to \(last.time.local)"))
    }
    let rows = counts(of: all).map { Report.Table.Row(mark: nil, cells: [$0.symbol.name, String($0.count)]) }
    report.blocks.append(.table(Report.Table(columns: ["symbol", "count"], rows: rows)))
    let pins = all.compactMap { entry in entry.point.map { (point: $0, placed: map.placed(entry.mark)) } }
    report.pictures = mark.photo.map { [Report.Picture(photo: $0, caption: "Its picture", pins: pins)] } ?? []
    return report
  }

  // MARK: Orders

  package static func make(_ name: String, legend: [SurveySymbol], on map: MarkMap) -> Result<MarkEdit, BoltError> {
    let named = legend.filter { !$0.name.trimmed.isEmpty }
    guard !name.trimmed.isEmpty else { return .failure(BoltError("", "A survey needs a name.")) }
    guard !named.isEmpty else { return .failure(BoltError("", "Name at least one symbol.")) }
    let taken =
      map.lookup(MarkKind.survey, .everywhere).map { $0.text }
      + map.lookup(MarkKind.observation, .everywhere).compactMap { $0[field: nameField] }
    guard !taken.contains(name.trimmed) else {
      return .failure(BoltError(name.trimmed, "another survey has that name", "Add the date to it."))
    }
    let text = named.map { $0.sign + " " + $0.name.trimmed.substituting(";", ",") }.joined(separator: "; ")
    return .success(MarkEdit(making: MarkKind.survey, text: name.trimmed, fields: [(name: legendField, value: text)]))
  }

  package func record(_ symbol: SurveySymbol, at place: MarkPlace, heading: Double?) -> MarkEdit {
    let fields = [
      (name: Self.nameField, value: name), (name: MarkField.symbol, value: symbol.sign),
      (name: MarkField.round, value: String(round)),
    ]
    var order = MarkEdit(making: MarkKind.observation, text: symbol.name, fields: fields)
    order.change.place = place
    order.change.heading = heading.map { String($0.whole) }
    return order
  }

  /// `point` is on its own picture, as shares of the width and the height.
  package func record(_ symbol: SurveySymbol, onPictureAt point: Point, heading: Double?) -> MarkEdit {
    var order = record(symbol, at: MarkPlace(), heading: heading)
    order.change.place = nil
    order.change.fields += [(MarkField.pictureX, point.x), (MarkField.pictureY, point.y)].map {
      (name: $0, value: ($1 * 100).rounded(places: 2).plain)
    }
    return order
  }

  package func start(round: Int) -> MarkEdit {
    MarkEdit(for: mark, fields: [(name: MarkField.round, value: String(round))])
  }
}
