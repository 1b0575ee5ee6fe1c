import BoltBase
import BoltMarks
import BoltSystem

/// What is said of a mark wherever it is sent.
package struct MarkEssentials: Encodable {
  private struct Reading: Encodable {
    let field: String
    let value: String
    @Nullable var unit: String?
    @Nullable var band: String?
    @Nullable var trend: String?
    let time: Timestamp
  }

  private struct Claim: Encodable {
    @Nullable var status: String?
    let author: String
    let time: Timestamp
  }

  private struct Conflict: Encodable {
    struct Version: Encodable {
      @Nullable var value: String?
      let author: String
      let time: Timestamp
    }

    let key: String
    let versions: [Version]
  }

  private struct Record: Encodable {
    let id: String, form: String, author: String, time: Timestamp
    let passed: [String], failed: [String], answers: [String: String]
  }

  private let id: String
  @Nullable private var ref: String?
  private let kind: String
  @Nullable private var lon: Double?
  @Nullable private var lat: Double?
  private let text: String
  @Nullable private var status: String?
  private let statusUnderstood: Bool
  private let statusIds: [String]
  private let conflict: [Claim]
  private let fieldConflicts: [Conflict]
  private let heads: [String]
  @Nullable private var heading: Double?
  @Nullable private var address: String?
  private let fields: [String: String]
  private let readings: [Reading]
  private let records: [Record]
  private let author: String
  private let updated: Timestamp
  @Nullable private var placed: Timestamp?
  @Nullable private var unplacedFrom: String?

  package init(_ placed: PlacedMark) {
    let mark = placed.mark
    id = mark.id
    ref = mark.ref
    kind = mark.kind
    lon = placed.ground?.lon
    lat = placed.ground?.lat
    text = mark.text
    status = mark.status
    statusUnderstood = mark.condition != .notUnderstood
    statusIds = mark.claims.ids
    conflict = mark.claims.conflict.map { Claim(status: $0.status, author: $0.author, time: $0.time) }
    fieldConflicts = mark.conflicts.map { conflict in
      Conflict(
        key: conflict.key, versions: conflict.versions.map { .init(value: $0.value, author: $0.author, time: $0.time) })
    }
    heads = mark.heads
    heading = mark.heading
    address = mark.place.address
    fields = Dictionary(mark.fields.map { ($0.name, $0.value) }) { _, later in later }
    readings = placed.readings.map {
      Reading(
        field: $0.field.name, value: $0.field.value, unit: $0.unit, band: $0.band?.name, trend: $0.trend,
        time: $0.field.time)
    }
    records = mark.records.map { record in
      Record(
        id: record.id, form: record.form, author: record.author, time: record.time, passed: record.passed,
        failed: record.failed,
        answers: Dictionary(record.answers.map { ($0.name, $0.value) }) { _, later in later })
    }
    author = mark.author
    updated = mark.updated
    self.placed = mark.place.isNowhere ? nil : mark.placed
    unplacedFrom = placed.unplacedFrom
  }
}

/// Where a sheet shows a mark. All is null for a mark on no sheet.
package struct SpotOutput: Encodable {
  @Nullable private(set) var sheet: String?
  @Nullable private var page: Int?
  @Nullable private(set) var x: Double?
  @Nullable private(set) var y: Double?

  package init(_ spot: PlacedMark.Spot?) {
    sheet = spot?.sheet
    page = spot?.page
    x = spot?.point?.x.rounded(places: 2)
    y = spot?.point?.y.rounded(places: 2)
  }
}

/// A mark as commands print it.
package struct MarkOutput: Encodable {
  private struct Details: Encodable {
    @Nullable var photo: String?
    let time: Timestamp
    let commentCount: Int
    let movedMeters: Double
    let available: Bool
    let removed: Bool
    let sheets: [String]
  }

  private let placed: PlacedMark

  package init(_ placed: PlacedMark) { self.placed = placed }

  package func encode(to encoder: any Encoder) throws {
    let mark = placed.mark
    try MarkEssentials(placed).encode(to: encoder)
    try SpotOutput(placed.spots.first).encode(to: encoder)
    try Details(
      photo: mark.photoPath, time: mark.time, commentCount: mark.commentCount,
      movedMeters: mark.metersMoved.rounded(places: 1),
      available: placed.isAvailable, removed: mark.isRemoved, sheets: placed.spots.map(\.sheet).distinct
    ).encode(to: encoder)
  }
}

/// The answer to a change.
package struct ChangedMarkOutput: Encodable {
  private let mark: MarkOutput

  package init(_ placed: PlacedMark) { mark = MarkOutput(placed) }
}
