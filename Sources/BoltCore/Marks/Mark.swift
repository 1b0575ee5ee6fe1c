/// Anything pinned on the map, as its history leaves it.
package struct Mark: Sendable, Equatable, Packable {
  package struct Field: Sendable, Equatable, Packable {
    package var name = ""
    package var value = ""
    package var time = Timestamp()
    /// What it was before, which gives a reading its trend.
    package var previous: String?

    package init() {}

    package mutating func exchange(with wire: inout Wire) { wire.pass(&name, &value, &time, &previous) }
  }

  package var id = ""
  package var kind = MarkKind.note
  package var text = ""
  package var place = MarkPlace()
  /// Its id in the file it was imported from.
  package var ref: String?
  /// Degrees clockwise from north.
  package var heading: Double?
  /// A file name in Marks/Photos.
  package var photo: String?
  package var status: String?
  package var fields: [Field] = []
  /// When its `until` field says that it ends. That takes a calendar, so whoever loads the mark fills it in.
  package var expiry: Timestamp?
  package var isRemoved = false
  /// Of its first entry.
  package var author = "", time = Timestamp()
  /// Of its last entry.
  package var sequence = 0, updated = Timestamp()
  package var commentCount = 0
  /// The straight lines between its places on the ground, added up.
  package var metersMoved = 0.0

  package static let expiryField = "until"
  /// In gallons a minute. Zero is how hydrant tables say that no flow was measured, and 1.450 may well mean 1450.
  package static let leastFlow = 10.0

  package init() {}

  /// Replays entries in their one order, so the result is the same however they arrived.
  package init(history: [MarkEntry]) {
    for entry in history.sorted(by: { $0.precedes($1) }) { apply(entry) }
  }

  package subscript(field name: String) -> String? { fields.first { $0.name == name }?.value }

  /// Enough of the id to name it. Only Bolt's own ids, of sixteen hex digits, are random from the start.
  package var shortID: String { id.count == 16 && id.isHexDigits ? String(id.prefix(8)) : id }

  /// Neither removed, nor out of service or closed, nor expired.
  package func isAvailable(at now: Timestamp) -> Bool {
    if isRemoved { return false }
    if let expiry, expiry < now { return false }
    if let status, MarkWords.takesOutOfUse(status: status) { return false }
    return true
  }

  /// For sorting by a field such as priority. Lowest comes first, and a mark without it last.
  package func rank(by field: String) -> Double { self[field: field].flatMap(MarkWords.rank) ?? .infinity }

  /// The order of lists: the last changed first.
  package func isListed(before other: Mark) -> Bool {
    if updated != other.updated { return updated > other.updated }
    return (ref ?? "", id) < (other.ref ?? "", other.id)
  }

  package mutating func apply(_ entry: MarkEntry) {
    if sequence == 0 {
      id = entry.mark
      author = entry.author
      time = entry.time
    }
    sequence = entry.sequence
    updated = entry.time
    if entry.comment != nil { commentCount += 1 }
    for value in entry.values { apply(value) }
  }

  private mutating func apply(_ value: MarkValue) {
    switch value {
    case .kind(let new): kind = new
    case .text(let new): text = new
    case .ref(let new): ref = new
    case .status(let new): status = new
    case .heading(let new): heading = new
    case .photo(let new): photo = new
    case .removed(let new): isRemoved = new
    case .place(let new):
      if let from = place.ground, let to = new.ground { metersMoved += from.meters(to: to) }
      place = new
    case .signature(let longer): if longer.extends(place.signature) { place.signature = longer }
    case .field(let name, let new): setField(name, to: new)
    case .unknown: break
    }
  }

  private mutating func setField(_ name: String, to value: String?) {
    if name == Self.expiryField { expiry = nil }
    guard let value else { return fields.removeAll { $0.name == name } }
    var field = Field()
    field.name = name
    field.value = value
    field.time = updated
    field.previous = self[field: name]
    if let index = fields.firstIndex(where: { $0.name == name }) { fields[index] = field } else { fields.append(field) }
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&id, &kind, &text, &place, &ref, &heading)
    wire.pass(&photo, &status, &fields, &expiry)
    wire.pass(&isRemoved)
    wire.pass(&author, &time, &sequence, &updated, &commentCount, &metersMoved)
  }
}

/// Something that someone said of a mark.
package struct MarkComment: Sendable, Equatable, Packable {
  /// Its entry's.
  package var id = ""
  package var author = ""
  package var time = Timestamp()
  package var text = ""

  package init() {}

  package init?(_ entry: MarkEntry) {
    guard let comment = entry.comment else { return nil }
    id = entry.id
    author = entry.author
    time = entry.time
    text = comment
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&id, &author, &time, &text) }
}
