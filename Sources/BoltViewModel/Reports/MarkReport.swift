import BoltBase
import BoltMarks

/// The page of one mark: a pre-plan, an incident's report, a hydrant's history or a survey's count.
package struct MarkReport {
  private let placed: PlacedMark
  /// The newest first.
  private let comments: [MarkComment]
  private let isAbridged: Bool
  private let map: MarkMap
  private let inFeet: Bool?
  private var mark: Mark { placed.mark }

  private static let longestCaption = 30

  /// Nil for a mark that is all private, unless that is included.
  package init?(_ whole: Mark, comments: [MarkComment], on map: MarkMap, inFeet: Bool?, includesPrivate: Bool) {
    let all = map.placed(whole)
    guard let shown = includesPrivate ? all : all.publicPart else { return nil }
    placed = shown
    isAbridged = all.kind.isPrivate && !includesPrivate
    self.comments = isAbridged ? [] : comments
    (self.map, self.inFeet) = (map, inFeet)
  }

  package var report: Report {
    guard mark.kind != MarkKind.survey else { return FieldSurvey(mark).report(on: map) }
    let isIncident = mark.kind == MarkKind.incident
    let status = (mark.status ?? (isIncident ? "open" : nil)).map { ": " + $0.uppercased() } ?? ""
    var report = Report(title: placed.title + status)
    report.blocks =
      facts + (isIncident ? Fleet(on: map, inFeet: inFeet ?? true).account(of: mark) : []) + records + remarks
    if isAbridged { report.blocks.append(.paragraph("Contacts, codes, notes and pictures are private, and left out.")) }
    report.pictures =
      (mark.photo.map { [Report.Picture(photo: $0, caption: "Photo")] } ?? [])
      + comments.reversed().compactMap { said in
        said.photo.map { Report.Picture(photo: $0, caption: said.text.nonEmpty ?? "Photo") }
      }
    return report
  }

  private var facts: [Report.Block] {
    var blocks = [Report.Block.fact(label: "Place", value: ReportCells(map: map, inFeet: inFeet).place(of: placed))]
    if let hazards = PrePlan(mark)?.hazards { blocks.append(.fact(label: "Hazards", value: hazards, isUrgent: true)) }
    for doubt in [placed.statusDoubt, placed.conflictInWords].compactMap({ $0 }) {
      blocks.append(.fact(label: "Doubt", value: doubt, isUrgent: true))
    }
    if mark.kind == MarkKind.incident { blocks.append(.fact(label: "Opened", value: mark.time.local)) }
    if !mark.earlierTexts.isEmpty { blocks.append(.fact(label: "First message", value: mark.earlierTexts[0].text)) }
    if !mark.text.isEmpty { blocks.append(.fact(label: "Text", value: mark.text)) }
    let told =
      PlacedMark.helperFields(of: placed.readings) + (PrePlan(mark)?.hazards == nil ? [] : [MarkField.hazards])
      + (placed.kind.fields.contains(MarkField.name) ? [MarkField.name] : [])
    for name in (placed.kind.fields + mark.fields.map { $0.name }).distinct where !told.contains(name) {
      let reading = placed.readings.first { $0.field.name == name }
      guard let value = reading.map({ "\($0.value(inFeet: inFeet)) (\($0.inWords(at: map.now)))" }) ?? mark[field: name]
      else { continue }
      blocks.append(.fact(label: map.legend[field: name].label, value: value))
    }
    for form in map.legend.forms(for: mark.kind) {
      guard let schedule = Schedule(of: form, for: mark, at: map.now) else { continue }
      blocks.append(
        .fact(label: form.name, value: (schedule.last.map { "last on \($0.localDay); " } ?? "") + schedule.inWords))
    }
    return blocks
  }

  /// What is done regularly has one line, and what is done once has its own heading.
  private var records: [Report.Block] {
    func isRegular(_ record: FormRecord) -> Bool { map.legend[form: record.form].period != nil }
    let single = mark.records.filter { !isRegular($0) }.flatMap { record -> [Report.Block] in
      let result = record.result(inFeet: inFeet).nonEmpty.map { [Report.Block.paragraph($0)] } ?? []
      return [.heading("\(map.legend[form: record.form].name), \(record.time.local), \(record.author)")] + result
        + record.answers.map { .fact(label: map.legend[field: $0.name].label, value: $0.value) }
    }
    let regular = mark.records.reversed().filter(isRegular).map { record -> Report.Block in
      let words = [record.inWords(inFeet: inFeet).nonEmpty, "by " + record.author].compactMap { $0 }
      return .fact(
        label: "\(map.legend[form: record.form].name), \(record.time.localDay)", value: words.joined(separator: "; "))
    }
    return single + (regular.isEmpty ? [] : [.heading("Records")] + regular)
  }

  private var remarks: [Report.Block] {
    // A caption has room for a few words only.
    let said = comments.reversed().filter { $0.photo == nil || $0.text.count > Self.longestCaption }
    return said.isEmpty
      ? [] : [.heading("Comments")] + said.map { .paragraph("\($0.time.local) \($0.author): \($0.text)") }
  }
}
