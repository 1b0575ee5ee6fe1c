import BoltBase

/// A change to a mark in the words of whoever asks for it: the command line, a table's row, or the viewer.
/// What is nil stays as it is, and empty text clears.
package struct MarkChange: Sendable {
  package var kind: String?
  package var ref: String?
  package var text: String?
  package var place: MarkPlace?
  package var status: String?
  /// Degrees clockwise from north, or N, NE and so on.
  package var heading: String?
  /// A file name in Marks/Photos.
  package var photo: String?
  package var isRemoved: Bool?
  package var fields: [(name: String, value: String)] = []
  package var record: FormRecord?
  /// The id of a record to take back.
  package var withdraws: String?
  package var comment: String?
  package var commentPhoto: String?
  /// The ids of the changes to the status that its author knew. Nil means all that the log has.
  package var seen: [String]?
  /// The mark's `heads` as its author knew them. Nil means as the log has them.
  package var follows: [String]?

  package init() {}

  /// As the viewer's requests write it.
  package init(_ request: some LooseValue) {
    kind = request["kind"].string
    ref = request["ref"].string
    text = request["text"].string
    place = request["place"].isNull ? nil : MarkPlace(request["place"])
    status = request["status"].string
    heading = request["heading"].isNull ? nil : request["heading"].plainText
    photo = request["photo"].string
    isRemoved = request["removed"].isNull ? nil : request["removed"].isTrue
    let given = request["fields"]
    fields = given.keys.map { ($0, given[$0].plainText) }
    record = request["record"].isNull ? nil : FormRecord(request["record"])
    withdraws = request["withdraws"].string
    comment = request["comment"].string
    commentPhoto = request["comment_photo"].string
    seen = request["seen"].isNull ? nil : request["seen"].items.compactMap { $0.string }
    follows = request["follows"].isNull ? nil : request["follows"].items.compactMap { $0.string }
  }

  /// A photo that comes with a comment is the comment's.
  package mutating func attach(_ name: String) {
    if comment == nil { photo = name } else { commentPhoto = name.nonEmpty }
  }

  /// Without a sequence yet.
  package func entry(_ id: String, to mark: String, by author: String, at time: Timestamp, legend: Legend) -> MarkEntry
  {
    var entry = MarkEntry(
      id: id, mark: mark, time: time, author: author, values: values(in: legend),
      comment: comment ?? commentPhoto.map { _ in "" })
    entry.commentPhoto = commentPhoto
    entry.seen = seen
    entry.follows = follows
    return entry
  }

  /// What it sets, in the spellings that the log keeps.
  package func values(in legend: Legend) -> [MarkValue] {
    var values: [MarkValue] = []
    values.reserveCapacity(4 + fields.count)
    if let kind { values.append(.kind(Self.id(ofKind: kind, in: legend))) }
    if let ref { values.append(.ref(ref.nonEmpty)) }
    if let text { values.append(.text(text)) }
    if let place { values.append(.place(place.rounded)) }
    if let status = record?.failed.isEmpty == false ? StatusColumn.outOfService : status {
      values.append(.status(MarkWords.status(status).nonEmpty))
    }
    if let record { values.append(.record(record)) }
    if let withdraws { values.append(.withdrawal(withdraws)) }
    if heading != nil { values.append(.heading(degrees)) }
    if let photo { values.append(.photo(photo.nonEmpty)) }
    if let isRemoved { values.append(.removed(isRemoved)) }
    // Of two values for one field, the later counts.
    let named = fields.reversed().map { (name: MarkWords.field($0.name), value: $0.value) }.distinct { $0.name }
    for (name, value) in named.reversed() { values.append(.field(name: name, value: value.trimmed.nonEmpty)) }
    return values
  }

  /// Whether a mark that it makes must have a place. An entry on a survey's own picture has none.
  package var needsPlace: Bool {
    MarkKind.needsPlace(MarkWords.kind(kind ?? MarkKind.note)) && !fields.contains { $0.name == MarkField.pictureX }
  }

  /// Nil if the heading is none that can be read.
  package var degrees: Double? {
    heading.flatMap { Direction(rawValue: $0.lowercased())?.bearing ?? MarkWords.number(in: $0) }
  }

  private static func id(ofKind name: String, in legend: Legend) -> String {
    guard legend.position(of: name) == nil else { return name }
    guard case .success(let kind) = legend.kind(named: name) else { return MarkWords.kind(name) }
    return kind.id
  }
}

/// A change with the mark that it is for. Without one it makes a new mark.
package struct MarkEdit {
  package var mark: String?
  package var change = MarkChange()

  package init(for mark: Mark, status: String? = nil, fields: [(name: String, value: String)] = []) {
    self.mark = mark.id
    change.status = status
    change.seen = status == nil ? nil : mark.claims.ids
    change.fields = fields
  }

  package init(making kind: String, text: String, fields: [(name: String, value: String)]) {
    mark = nil
    change.kind = kind
    change.text = text
    change.fields = fields
  }
}

extension Mark {
  /// The change that settles its conflicts in favor of what it shows.
  package var settlement: MarkEdit {
    var order = MarkEdit(for: self, status: claims.conflict.isEmpty ? nil : status ?? "")
    for conflict in conflicts {
      switch conflict.key {
      case "kind": order.change.kind = kind
      case "text": order.change.text = text
      case "ref": order.change.ref = ref ?? ""
      case "place": order.change.place = place
      case "heading": order.change.heading = heading?.plain ?? ""
      case "photo": order.change.photo = photo ?? ""
      case FieldConflict.removalKey: order.change.isRemoved = isRemoved
      default: if let name = conflict.field { order.change.fields.append((name, self[field: name] ?? "")) }
      }
    }
    return order
  }
}
