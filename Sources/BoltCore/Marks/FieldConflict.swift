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

extension MarkHistory {
  /// The changes to one key that stand side by side, the latest by the clock first.
  func rivals(for key: String, among standing: [Int]) -> [(entry: MarkEntry, value: MarkValue)] {
    let latestFirst = standing.sorted { (entries[$0].time.seconds, $0) > (entries[$1].time.seconds, $1) }
    return latestFirst.compactMap { position in
      entries[position].values.first { $0.key == key }.map { (entries[position], $0) }
    }
  }

  /// The latest edit or comment that was made apart from all of these entries.
  func edit(unseenBy closings: [Int]) -> MarkEntry? {
    guard !closings.isEmpty else { return nil }
    let unseen = entries.indices.filter { position in
      entries[position].isEdit && closings.allSatisfy { areMadeApart(position, $0) }
    }
    return unseen.least { -entries[$0].time.seconds }.map { entries[$0] }
  }
}

extension MarkEntry {
  /// Whether it says something of a mark that is still there.
  fileprivate var isEdit: Bool {
    guard !values.contains(.removed(true)) else { return false }
    return comment != nil || values.contains { $0.mayConflict || $0.isStatus || $0 == .removed(false) }
  }
}

extension MarkValue {
  /// A status and a removal have rules of their own.
  var mayConflict: Bool {
    switch self {
    case .status, .removed, .signature, .unknown: false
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
    case .signature: nil
    case .unknown(_, let json): json
    }
  }
}

extension Mark {
  /// The change that settles its conflicts in favor of what it shows.
  package var settlement: MarkOrder {
    var order = MarkOrder(for: self, status: claims.conflict.isEmpty ? nil : status ?? "")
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
