import BoltBase
import BoltMarks
import BoltPlaces
import BoltRouting

/// Lists the marks of one kind as a `ReportLayout` says.
package struct ListReport {
  package struct Request {
    package var sheet: String?
    package var district: String?
    /// Where a walk starts, and distances are measured from.
    package var origin: Hit?
    package var inFeet: Bool?
    package var includesPrivate = false
    package var mostRows = Int.max

    package init() {}
  }

  private let layout: ReportLayout
  private let request: Request
  private let map: MarkMap
  private let form: Form?
  /// All in the sheet or the district, whether they are listed or not.
  private let marks: [Mark]

  package init(_ layout: ReportLayout, _ request: Request, on map: MarkMap) {
    (self.layout, self.request, self.map) = (layout, request, map)
    form = layout.form.map { map.legend[form: $0] } ?? map.legend.forms(for: layout.kind).first { $0.period != nil }
    let kind = map.legend[layout.kind]
    let all = request.sheet.map { map.marks(onSheet: $0).map { $0.mark } } ?? map.lookup(layout.kind, .everywhere)
    marks = all.filter {
      $0.kind == kind.id && (request.district == nil || $0.district?.squashed == request.district?.squashed)
    }
    .compactMap { request.includesPrivate ? $0 : $0.publicPart(as: kind) }
  }

  package static func districts(of kind: String, on map: MarkMap) -> [String] {
    map.lookup(kind, .everywhere).compactMap { $0.district }.distinct { $0.squashed }.naturallySorted
  }

  package var report: Report {
    let scope = [request.sheet.map { "sheet " + $0 }, request.district.map { "district " + $0 }].compactMap { $0 }
    var report = Report(title: ([layout.name] + scope).joined(separator: ", "))
    let listed = rows(of: sorted(marks.filter(isListed)))
    let cells = ReportCells(map: map, form: form, origin: request.origin, inFeet: request.inFeet)
    let rows = listed.prefix(request.mostRows).map { mark, record in
      Report.Table.Row(mark: mark.id, cells: cells.cells(layout.columns, of: mark, record: record))
    }
    report.blocks = summary(rowCount: listed.count)
    report.blocks.append(.table(Report.Table(columns: layout.columns, rows: rows)))
    if listed.count > rows.count { report.blocks.append(.paragraph("And \(listed.count - rows.count) more.")) }
    if layout.rows == .due { report.form = form }
    return report
  }

  /// One that its owner has out of use, or has only planned, is nobody's to check.
  private func isKeptUp(_ mark: Mark) -> Bool {
    mark.condition != .notWorking || (mark.isReportedFaulty && !mark.isOver(at: map.now))
  }

  private func schedule(_ mark: Mark) -> Schedule? { form.flatMap { Schedule(of: $0, for: mark, at: map.now) } }

  private func isListed(_ mark: Mark) -> Bool {
    switch layout.rows {
    case .all: true
    case .history: isKeptUp(mark) || !mark.records.isEmpty
    case .due: isKeptUp(mark) && schedule(mark)?.isDue == true
    case .faulty: mark.isReportedFaulty && !mark.isOver(at: map.now)
    }
  }

  private func rows(of marks: [Mark]) -> [(Mark, FormRecord?)] {
    marks.flatMap { mark -> [(Mark, FormRecord?)] in
      switch layout.rows {
      case .history: mark.records.reversed().map { (mark, $0) }.nonEmpty ?? [(mark, nil)]
      case .faulty: [(mark, mark.failure)]
      default: [(mark, mark.records.last { $0.form == form?.id })]
      }
    }
  }

  private func summary(rowCount: Int) -> [Report.Block] {
    let counted = marks.filter(isKeptUp)
    let forms = layout.rows == .history ? map.legend.forms(for: layout.kind) : [form].compactMap { $0 }
    var blocks: [Report.Block] = []
    for form in forms where layout.rows != .faulty && !counted.isEmpty {
      guard let period = form.period else { continue }
      let count = counted.count { Schedule(of: form, for: $0, at: map.now)?.isInTime == true }
      let share = "\(count) of \(counted.count) in time (\(count * 100 / counted.count)%)"
      blocks.append(.fact(label: "\(form.name), every \(period.words)", value: share))
    }
    if !blocks.isEmpty, marks.count > counted.count {
      blocks.append(.paragraph("Not counted: \(marks.count - counted.count) that their owner has out of use."))
    }
    if layout.columns.contains("distance"), let origin = request.origin {
      blocks.append(.paragraph("Distances are straight lines from \(origin.title)."))
    }
    if rowCount == 0 {
      blocks.append(.paragraph(layout.rows == .due && !counted.isEmpty ? "None is due." : "There are none."))
    }
    return blocks
  }

  // MARK: Order

  private func meters(to mark: Mark) -> Double {
    request.origin.flatMap { map.offset(from: $0, to: mark.place)?.length } ?? .infinity
  }

  private func sorted(_ listed: [Mark]) -> [Mark] {
    func by(_ rank: (Mark) -> (Double, Double)) -> [Mark] {
      let named = listed.naturallySorted { $0.shortName }
      let ranks = named.map(rank)
      return Array(named.indices).sorted { (ranks[$0].0, ranks[$0].1, $0) < (ranks[$1].0, ranks[$1].1, $1) }.map {
        named[$0]
      }
    }
    switch layout.order {
    case .name: return listed.naturallySorted { $0.shortName }
    case .due: return by { ($0.isReportedFaulty ? 0 : 1, Double(schedule($0)?.next?.seconds ?? 0)) }
    case .distance: return by { (meters(to: $0), 0) }
    case .trend: return by { (Double(Trend(of: map.placed($0), at: map.now).rawValue), meters(to: $0)) }
    case .walk: return walk(listed)
    }
  }

  /// Those that were done today keep their place in the tour, so that it goes on where the crew left off.
  private func walk(_ listed: [Mark]) -> [Mark] {
    let wanted = Set(listed.map { $0.id })
    func doneToday(_ mark: Mark) -> Timestamp? {
      schedule(mark)?.last.flatMap { map.now.seconds - $0.seconds < Timestamp.day / 2 ? $0 : nil }
    }
    let stops = marks.filter { wanted.contains($0.id) || doneToday($0) != nil }.sorted { $0.id < $1.id }
    let tour = Self.tour(of: stops, on: map)
    let lastDone = tour.indices.filter { doneToday(tour[$0]) != nil }.least { -(doneToday(tour[$0])?.seconds ?? 0) }
    let start = lastDone ?? tour.indices.least { meters(to: tour[$0]) } ?? 0
    return (Array(tour[start...]) + tour[..<start]).filter { wanted.contains($0.id) }
  }

  /// Those without a place on the ground follow, sheet by sheet.
  private static func tour(of marks: [Mark], on map: MarkMap) -> [Mark] {
    let grounds = marks.map { map.ground(of: $0.place) }
    let center = grounds.first { $0 != nil } ?? nil
    let groups = Dictionary(grouping: marks.indices) {
      grounds[$0] == nil ? "sheet " + (marks[$0].place.sheet ?? "") : ""
    }
    return Array(groups.keys).naturallySorted.flatMap { key -> [Mark] in
      let members = groups[key] ?? []
      let points = members.map { grounds[$0].flatMap { center?.offset(to: $0) } ?? marks[$0].place.point ?? Point() }
      return Tour.order(of: points).map { marks[members[$0]] }
    }
  }
}

extension Mark {
  /// From whichever field names one.
  fileprivate var district: String? {
    ["district", "zone"].lazy.compactMap { word in fields.first { $0.name.has(word) }?.value }.first
  }

  /// The check that took it out of service, unless a later one has passed.
  var failure: FormRecord? {
    guard isReportedFaulty, let check = records.last(where: { !($0.passed + $0.failed).isEmpty }) else { return nil }
    return check.failed.isEmpty ? nil : check
  }
}
