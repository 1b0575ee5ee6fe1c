import BoltBase

/// Something other than its status that was changed on a mark in two places that had not seen each other.
package struct FieldConflict: Sendable, Equatable, Packable {
  package struct Version: Sendable, Equatable, Packable {
    /// Nil where it was cleared.
    package var value: String?
    package var author = ""
    package var time = Timestamp()

    package init() {}

    init(_ value: String?, in entry: MarkEntry) {
      self.value = value
      author = entry.author
      time = entry.time
    }

    package mutating func exchange(with wire: inout Wire) { wire.pass(&value, &author, &time) }
  }

  /// As the log names it.
  package var key = ""
  /// The one that shows comes first.
  package var versions: [Version] = []

  static let removalKey = MarkValue.removed(true).key

  package init() {}

  init(_ key: String, _ versions: [Version]) {
    self.key = key
    self.versions = versions
  }

  /// Nil unless the conflict is over one of the mark's free fields.
  var field: String? { key.hasPrefix(MarkValue.fieldPrefix) ? String(key.dropFirst(MarkValue.fieldPrefix.count)) : nil }

  /// "code: E2 said 2222, and E1 said 1111".
  package func inWords(hidingValues: Bool) -> String {
    let deeds = versions.map { version -> String in
      let author = version.author.nonEmpty ?? "someone"
      if key == Self.removalKey { return author + (version.value == nil ? " changed it" : " removed it") }
      if hidingValues { return author + " changed it" }
      return author + (version.value.map { " said " + $0 } ?? " cleared it")
    }
    return (key == Self.removalKey ? "" : (field ?? key) + ": ") + deeds.joined(separator: ", and ")
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&key, &versions) }
}

extension MarkValue {
  /// A status and a removal have rules of their own.
  var mayConflict: Bool {
    switch self {
    case .status, .removed, .signature, .record, .withdrawal, .unknown: false
    default: true
    }
  }

  /// Nil where it clears.
  package var words: String? {
    switch self {
    case .kind(let words), .text(let words): words.nonEmpty
    case .ref(let words), .status(let words), .photo(let words), .field(_, let words): words
    case .place(let place): place.inWords.nonEmpty
    case .heading(let degrees): degrees?.plain
    case .removed(let isRemoved): isRemoved ? "true" : "false"
    case .record(let record):
      [record.form, record.inWords(inFeet: nil).nonEmpty].compactMap { $0 }.joined(separator: ", ")
    case .withdrawal(let id): id
    case .signature: nil
    case .unknown(_, let json): json
    }
  }
}
