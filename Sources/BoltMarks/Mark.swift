import BoltBase

/// Anything pinned on the map, as its history leaves it.
package struct Mark: Sendable, Equatable, Packable {
  package struct Field: Sendable, Equatable, Packable {
    package var name = ""
    package var value = ""
    package var time = Timestamp()
    /// What it was before, which gives a reading its trend.
    var previous: String?
    /// Of a water source: its latest numbers, this one among them, in the order of the log.
    package var samples: [Sample] = []

    package init() {}

    package mutating func exchange(with wire: inout Wire) {
      wire.pass(&name, &value, &time, &previous)
      wire.pass(&samples)
    }
  }

  /// What an incident's text was until an update.
  package struct Wording: Sendable, Equatable, Packable {
    package var text = ""
    package var replaced = Timestamp()

    package init() {}

    package mutating func exchange(with wire: inout Wire) { wire.pass(&text, &replaced) }
  }

  /// What imports last said of it, whatever crews have changed since.
  package struct Origin: Sendable, Equatable, Packable {
    /// Nil for release 1.0's.
    package var list: String?
    package var ground: LonLat?
    package var status: String?

    package init() {}

    package mutating func exchange(with wire: inout Wire) { wire.pass(&list, &ground, &status) }
  }

  package var id = ""
  package var kind = MarkKind.note
  package var text = ""
  /// Of an incident: its first text and the latest others, oldest first.
  package private(set) var earlierTexts: [Wording] = []
  package var place = MarkPlace()
  /// When it got that place.
  package var placed = Timestamp()
  /// Its owner's number for it.
  package var ref: String?
  /// Degrees clockwise from north.
  package var heading: Double?
  /// A file name in Marks/Photos.
  package var photo: String?
  /// Of its claims, the safe one.
  package private(set) var status: String?
  package private(set) var condition = Condition.working
  package internal(set) var claims = StatusClaims()
  package internal(set) var conflicts: [FieldConflict] = []
  /// The ids of the entries that a change made now would follow.
  package internal(set) var heads: [String] = []
  /// Nil unless it was imported.
  package private(set) var origin: Origin?
  package var fields: [Field] = []
  /// The forms that were filled in for it, oldest first.
  package private(set) var records: [FormRecord] = []
  var statedFlow: StatedFlow?
  /// When its `until` field says that it ends. That depends on the time zone, so `readExpiry` fills it in.
  package var expiry: Timestamp?
  package var isRemoved = false
  /// Of its first entry.
  package var author = "", time = Timestamp()
  /// Of its last entry.
  package var sequence = 0, updated = Timestamp()
  package var commentCount = 0
  /// The straight lines between its places on the ground, added up.
  package var metersMoved = 0.0

  private static let mostEarlierTexts = 20

  package init() {}

  package var hasConflict: Bool { !conflicts.isEmpty || (!isRemoved && !claims.conflict.isEmpty) }

  package subscript(field name: String) -> String? { fields.first { $0.name == name }?.value }

  package mutating func readExpiry() { expiry = self[field: MarkField.until].flatMap { Timestamp(endOf: $0) } }

  /// Enough of the id to name it. Only Bolt's own ids, of sixteen hex digits, are random from the start.
  package var shortID: String { id.count == 16 && id.isHexDigits ? String(id.prefix(8)) : id }

  /// Neither removed nor expired, and with a status that leaves it in use.
  package func isAvailable(at now: Timestamp) -> Bool { condition == .working && !isRemoved && !hasExpired(at: now) }

  /// Removed, resolved or expired: only then may a crew go without hearing of it.
  package func isOver(at now: Timestamp) -> Bool {
    if isRemoved || hasExpired(at: now) { return true }
    guard condition != .working, let status else { return false }
    return kind == MarkKind.incident || kind == MarkKind.closure || StatusWords.sayResolved(status)
  }

  private func hasExpired(at now: Timestamp) -> Bool { expiry.map { $0 < now } ?? false }

  /// For sorting by a field such as priority. Lowest comes first, and a mark without it last.
  package func rank(by field: String) -> Double { self[field: field].flatMap(MarkWords.rank) ?? .infinity }

  /// Below high. A mark without a priority may have any.
  package var hasLowPriority: Bool { self[field: MarkField.priority].flatMap(MarkWords.rank).map { $0 > 1 } ?? false }

  /// For an entry that has seen all the others.
  package mutating func apply(_ entry: MarkEntry, legend: Legend) {
    if sequence == 0 {
      id = entry.mark
      author = entry.author
      time = entry.time
    }
    sequence = entry.sequence
    updated = entry.time
    heads = [entry.id]
    conflicts.removeAll { conflict in entry.values.contains { $0.key == conflict.key } }
    if entry.comment != nil { commentCount += 1 }
    let (kindBefore, conditionBefore) = (kind, condition)
    for value in entry.values { apply(value, at: entry.time) }
    if entry.isImport { noteOrigin(entry) }
    keepRecords(of: entry)
    noteStatedFlow(in: entry)
    takeLatestFlow()
    let ownKind = legend[kind]
    if let leftInField = statusLeftInAField(by: entry, kind: ownKind) {
      claims.add(leftInField.nonEmpty, from: entry, to: ownKind)
    } else if entry.setsStatus {
      claims.add(entry.status, from: entry, to: ownKind)
    }
    if kind != kindBefore { claims.read(as: ownKind) }
    takeVerdict(as: ownKind)
    if entry.setsStatus { endOutage(by: entry, conditionBefore: conditionBefore) }
  }

  mutating func takeVerdict(as kind: MarkKind) {
    let verdict = claims.verdict(on: kind)
    status = verdict?.status
    condition = verdict?.condition ?? .working
  }

  /// The `until` of an outage would otherwise end the service that follows it.
  private mutating func endOutage(by entry: MarkEntry, conditionBefore: Condition) {
    guard MarkKind.waterSupplies.contains(kind), condition == .working, let until = self[field: MarkField.until],
      !entry.values.contains(.field(name: MarkField.until, value: until))
    else { return }
    let hadRunOut = !entry.isImport && Timestamp(endOf: until).map { $0 < entry.time } == true
    if conditionBefore != .working || hadRunOut { setField(MarkField.until, to: nil, at: entry.time) }
  }

  // MARK: Values

  private mutating func noteOrigin(_ entry: MarkEntry) {
    var latest = origin ?? Origin()
    latest.list = entry.list
    if entry.values.contains(where: { $0.place != nil }) { latest.ground = place.ground }
    if entry.setsStatus { latest.status = entry.status }
    origin = latest
  }

  private mutating func keepRecords(of entry: MarkEntry) {
    for case .withdrawal(let id) in entry.values { records.removeAll { $0.id == id } }
    // A tablet lays a waiting change over a mark that may have it already.
    for case .record(var record) in entry.values where !records.contains(where: { $0.id == entry.id }) {
      (record.id, record.author, record.time) = (entry.id, entry.author, entry.time)
      records.insert(record, at: records.firstIndex { $0.time > record.time } ?? records.count)
    }
  }

  /// What may be passed on of a mark of this kind. Nil for nothing.
  package func publicPart(as kind: MarkKind) -> Mark? {
    guard kind.isPrivate else { return self }
    guard !kind.publicFields.isEmpty else { return nil }
    var part = Mark()
    (part.id, part.kind, part.ref, part.place, part.placed) = (id, self.kind, ref, place, placed)
    (part.status, part.condition, part.isRemoved) = (status, condition, isRemoved)
    (part.author, part.time, part.sequence, part.updated, part.heads) = (author, time, sequence, updated, heads)
    for field in fields where kind.publicFields.contains(field.name) {
      part.setField(field.name, to: field.value, at: field.time)
    }
    part.expiry = expiry
    part.records = records
    for index in records.indices { part.records[index].answers = [] }
    return part
  }

  /// Release 1.0 knew a hydrant's status under two column names only, and imported any other as a plain field.
  /// Nil if this entry is no such import, or says nothing new of the status.
  private func statusLeftInAField(by entry: MarkEntry, kind: MarkKind) -> String? {
    guard entry.isImport, entry.list == nil, kind.id == MarkKind.hydrant else { return nil }
    let own = origin?.status.map { [(name: "status", value: $0)] } ?? []
    let cells = own + fields.map { (name: $0.name, value: $0.value) }
    let columns = StatusColumn.find(among: cells.map { $0.name })
    let status = StatusColumn.status(in: columns, of: kind) { cells[$0].value }
    let keys = entry.values.map { $0.key }
    let touchesColumn = columns.contains { keys.contains(MarkValue.fieldPrefix + cells[$0.position].name) }
    guard entry.setsStatus || touchesColumn else { return nil }
    return kind.condition(of: status.nonEmpty) == .working ? origin?.status ?? "" : status
  }

  mutating func apply(_ value: MarkValue, at time: Timestamp) {
    switch value {
    case .kind(let new): kind = new
    case .text(let new):
      if kind == MarkKind.incident, !text.isEmpty, new != text { keepText(until: time) }
      text = new
    case .ref(let new): ref = new
    case .heading(let new): heading = new
    case .photo(let new): photo = new
    case .removed(let new): isRemoved = new
    case .place(let new):
      if let from = place.ground, let to = new.ground { metersMoved += from.meters(to: to) }
      place = new
      placed = time
    case .signature(let longer): if longer.extends(place.signature) { place.signature = longer }
    // Once it has been tested, `takeLatestFlow` sets these.
    case .field(Flow.field, _) where statedFlow != nil, .field(MarkField.flowDate, _) where statedFlow != nil: break
    case .field(let name, let new): setField(name, to: new, at: time)
    case .status, .record, .withdrawal, .unknown: break
    }
  }

  private mutating func keepText(until time: Timestamp) {
    var wording = Wording()
    (wording.text, wording.replaced) = (text, time)
    if earlierTexts.count == Self.mostEarlierTexts { earlierTexts.remove(at: 1) }
    earlierTexts.append(wording)
  }

  mutating func setField(_ name: String, to value: String?, at time: Timestamp) {
    if name == MarkField.until { expiry = nil }
    guard let value else { return fields.removeAll { $0.name == name } }
    var field = Field()
    field.name = name
    field.value = value
    field.time = time
    field.previous = self[field: name]
    if kind == MarkKind.waterSource, !name.hasSuffix(MarkField.forecastSuffix),
      let number = MarkWords.number(in: value)
    {
      let earlier = fields.first { $0.name == name }?.samples ?? []
      field.samples = earlier.suffix(Sample.mostKept - 1) + [Sample(number, at: time)]
    }
    if let index = fields.firstIndex(where: { $0.name == name }) { fields[index] = field } else { fields.append(field) }
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&id, &kind, &text, &place, &ref, &heading)
    wire.pass(&photo, &status, &fields, &expiry)
    wire.pass(&placed, &conflicts, &heads, &earlierTexts)
    wire.pass(&isRemoved, &condition, &claims, &origin, &records, &statedFlow)
    wire.pass(&author, &time, &sequence, &updated, &commentCount, &metersMoved)
  }
}

extension [Mark] {
  /// The last changed first.
  package var inListOrder: [Mark] {
    sorted(on: { (-$0.updated.seconds, $0.ref ?? "", $0.id) }, by: <)
  }
}

/// Something that someone said of a mark.
package struct MarkComment: Sendable, Equatable, Packable {
  /// Its entry's.
  package var id = ""
  package var author = ""
  package var time = Timestamp()
  package var text = ""
  /// A file name in Marks/Photos.
  package var photo: String?

  package init() {}

  package init?(_ entry: MarkEntry) {
    guard let comment = entry.comment else { return nil }
    id = entry.id
    author = entry.author
    time = entry.time
    text = comment
    photo = entry.commentPhoto
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&id, &author, &time, &text)
    wire.pass(&photo)
  }
}
