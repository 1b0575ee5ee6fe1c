import BoltBase

/// One thing that an entry sets. Nil clears it.
package enum MarkValue: Sendable, Equatable {
  case kind(String)
  case text(String)
  case ref(String?)
  indirect case place(MarkPlace)
  /// Says more of the map that the mark is on, and so counts only while the mark is still there.
  case signature(MapSignature)
  case status(String?)
  case heading(Double?)
  case photo(String?)
  case removed(Bool)
  case field(name: String, value: String?)
  indirect case record(FormRecord)
  /// Takes back the record of the entry with this id.
  case withdrawal(String)
  /// From a later release. It changes nothing here.
  case unknown(key: String, json: String)

  package static let fieldPrefix = "field."

  /// As the log names it.
  package var key: String {
    switch self {
    case .kind: "kind"
    case .text: "text"
    case .ref: "ref"
    case .place: "place"
    case .signature: "edition"
    case .status: "status"
    case .heading: "heading"
    case .photo: "photo"
    case .removed: "removed"
    case .field(let name, _): Self.fieldPrefix + name
    case .record: "record"
    case .withdrawal: "withdraws"
    case .unknown(let key, _): key
    }
  }

  package var place: MarkPlace? { if case .place(let place) = self { place } else { nil } }

  package var record: FormRecord? { if case .record(let record) = self { record } else { nil } }

  package var isStatus: Bool { if case .status = self { true } else { false } }

  /// Whether it leaves a mark as if this had never been set.
  package var clears: Bool {
    switch self {
    case .text(""), .ref(nil), .status(nil), .heading(nil), .photo(nil), .field(_, nil): true
    default: false
    }
  }
}

/// One change to one mark: a line of the log.
package struct MarkEntry: Sendable, Equatable {
  package var id: String
  package var mark: String
  /// One more than the highest that its author had seen for this mark. It orders changes, whatever the devices' clocks say.
  package var sequence = 1
  package var time: Timestamp
  package var author: String
  /// Came from a file, not from a person.
  package var isImport = false
  /// Names the table that an import came from, for as long as that keeps its rows. Release 1.0 wrote none.
  package var list: String?
  /// The ids of the changes to the status that its author knew, and means to replace. Release 1.0 wrote none.
  package var seen: [String]?
  /// The ids of the mark's latest entries as its author knew them. Releases before 1.2 wrote none.
  package var follows: [String]?
  package var values: [MarkValue]
  package var comment: String?
  /// A file name in Marks/Photos. The mark keeps its own photo.
  package var commentPhoto: String?

  package init(
    id: String, mark: String, time: Timestamp, author: String, values: [MarkValue] = [], comment: String? = nil
  ) {
    self.id = id
    self.mark = mark
    self.time = time
    self.author = author
    self.values = values
    self.comment = comment
  }

  /// The author of a feed's entries is this and the feed's name.
  package static let feedPrefix = "feed "

  var isFromFeed: Bool { author.hasPrefix(Self.feedPrefix) }

  package var setsStatus: Bool { values.contains { $0.isStatus } }
  /// Nil if it clears the status, or leaves it.
  package var status: String? {
    for case .status(let status) in values { return status }
    return nil
  }

  /// Whether this can name an entry or a mark.
  package static func isID(_ text: String) -> Bool {
    (8...64).contains(text.utf8.count) && !text.containsByte { !$0.isDigit && !$0.isLetter && $0 != "-" }
  }

  /// The same on every device, so that all of them merge to the same mark.
  package func precedes(_ other: MarkEntry) -> Bool {
    (sequence, time.seconds, id) < (other.sequence, other.time.seconds, other.id)
  }

  /// Whether the two are one change, sent twice.
  package func isSameChange(as other: MarkEntry) -> Bool {
    guard id == other.id, comment == other.comment, values.count == other.values.count else { return false }
    return values.allSatisfy { value in
      guard let place = value.place else { return other.values.contains(value) }
      return other.values.contains { $0.place?.isSameSpot(as: place) == true }
    }
  }
}
