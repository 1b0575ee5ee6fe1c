import BoltCore
import BoltModel
import BoltSystem

/// Where a mark was put. With a place on the ground, that is what counts.
package struct MarkPlace: Sendable, Equatable, Packable {
  package var sheet: String?, page = 1
  /// Nil for a mark on a whole sheet.
  package var point: Point?
  package var ground: LonLat?
  package var address: String?
  /// Hashes of the sheet's file and map, and a sketch of that, when a mark with no place on the ground was put there.
  package var edition: [String] = []

  package init() {}

  package init(_ json: JSON) {
    (sheet, page, address, edition) = (
      json["sheet"].string, json["page"].int ?? 1, json["address"].string, json["edition"].items.compactMap(\.string)
    )
    if let x = json["x"].double, let y = json["y"].double { point = Point(x, y) }
    if let lon = json["lon"].double, let lat = json["lat"].double, LonLat(lon: lon, lat: lat).isPossible {
      ground = LonLat(lon: lon, lat: lat)
    }
  }

  package var json: JSON {
    .object(
      JSON([
        "sheet": sheet, "page": page > 1 ? page : nil, "x": point?.x.rounded(places: 2),
        "y": point?.y.rounded(places: 2),
        "lon": ground?.lon.rounded(places: 7), "lat": ground?.lat.rounded(places: 7), "address": address,
        "edition": edition.isEmpty ? nil : edition,
      ]).members.filter { $0.value != .null })
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&sheet, &page, &point, &ground, &address, &edition)
  }
}

/// Anything pinned on the map, as its history leaves it.
package struct Mark: Sendable, Equatable, Packable {
  package struct Field: Sendable, Equatable, Packable {
    package var name = "", value = "", time = Timestamp()
    /// What it was before, which gives a reading its trend.
    package var previous: String?

    package init() {}
    package mutating func exchange(with wire: inout Wire) { wire.pass(&name, &value, &time, &previous) }
  }

  package var id = "", kind = "note", text = "", place = MarkPlace()
  /// Its id in the file it was imported from.
  package var ref: String?
  /// Degrees clockwise from north.
  package var heading: Double?
  /// A file name in Marks/Photos.
  package var photo: String?
  package var status: String?, fields: [Field] = []
  package var author = "", time = Timestamp(), updated = Timestamp()
  package var isRemoved = false, sequence = 0, commentCount = 0
  /// The straight lines between its places on the ground, added up.
  package var metersMoved = 0.0

  package static let fieldPrefix = "field.", editionKey = "edition"
  /// Zero is how hydrant tables say that no flow was measured, and 1.450 may well mean 1450.
  static let leastFlow = 10.0
  /// A status that holds any of these takes a mark out of use.
  package static let unavailable = [
    "out of service", "out of order", "oos", "not in service", "inactive", "inoperable", "inoperative", "dead",
    "broken", "defective", "frozen",
    "abandoned", "retired", "removed", "proposed", "closed", "unavailable", "not available", "busy", "do not use",
    "unusable", "damaged", "failed", "no water", "empty", "bagged", "blocked", "shut off", "disabled", "missing",
    "offline", "needs repair", "under repair", "not working", "nonfunctional", "non functional", "not operational",
    "non operational", "o s",
  ]

  package init() {}

  /// Replays entries in their one order, so the result is the same however they arrived.
  package init(history: [MarkEntry]) {
    for entry in history.sorted(by: { $0.precedes($1) }) {
      if sequence == 0 { (id, author, time) = (entry.mark, entry.author, entry.time) }
      (sequence, updated) = (entry.sequence, entry.time)
      if entry.comment != nil { commentCount += 1 }
      for member in entry.values { apply(member.key, member.value, at: entry.time) }
    }
  }

  package subscript(field name: String) -> String? { fields.first { $0.name == name }?.value }

  /// Enough of the id to name it. Only Bolt's own ids are random from the start.
  package var shortID: String { id.count == 16 && id.allSatisfy(\.isHexDigit) ? String(id.prefix(8)) : id }

  /// When its `until` field says that it ends.
  package var expiry: Timestamp? { self[field: "until"].flatMap { Timestamp($0.count <= 10 ? $0 + " 23:59:59" : $0) } }

  /// Neither out of service or closed, nor expired.
  package func isAvailable() -> Bool {
    let words = status.map { " " + $0.split { !$0.isLetter }.joined(separator: " ") + " " }
    return !isRemoved && words.map { words in Self.unavailable.contains { words.has(" \($0) ") } } != true
      && expiry.map { $0 >= .now } != false
  }

  /// For sorting by a field such as priority: its number, or its place among the usual words. Lowest comes first.
  package func rank(by field: String) -> Double {
    self[field: field].flatMap {
      Self.number(in: $0)
        ?? ["critical": 0, "urgent": 0, "high": 1, "medium": 2, "normal": 2, "low": 3][$0.lowercased()]
    } ?? .infinity
  }

  package static func fieldName(_ text: String) -> String { text.lowercased().words.joined(separator: "_") }
  package static func statusName(_ text: String) -> String {
    text.lowercased().substituting("_", " ").substituting("-", " ").words.joined(separator: " ")
  }

  /// The number that a field starts with: "1,250 gpm" and "1 250" are 1250, and "2,5" is 2.5.
  package static func number(in text: String) -> Double? {
    let words = text.substituting("'", " ").substituting("’", " ").words
    let thousands = words.dropFirst().prefix { $0.utf8.prefix(while: \.isDigit).count == 3 }
    let joined = (words.first ?? "") + (words.first?.isDigits == true ? thousands.joined() : "")
    let digits = String(joined.prefix { $0.isASCII && ($0.isNumber || "+-.,".contains($0)) })
    let groups = digits.parts(",")
    let isGrouped =
      groups.count > 1 && groups[0] != "0"
      && groups.dropFirst().allSatisfy { ($0.cut(at: ".")?.before ?? $0).count == 3 }
    return Double(decimal: digits.substituting(",", isGrouped ? "" : "."))
  }

  private mutating func apply(_ key: String, _ value: JSON, at time: Timestamp) {
    let words = value == .null ? nil : value.plainText
    switch key {
    case "kind": kind = words ?? kind
    case "text": text = words ?? ""
    case "ref": ref = words
    case "heading": heading = value.double
    case "photo": photo = words.flatMap { Photos.isName($0) ? $0 : nil }
    case "status": status = words
    case "removed": isRemoved = value == .bool(true)
    case "place":
      let next = MarkPlace(value)
      if let from = place.ground, let to = next.ground { metersMoved += from.meters(to: to) }
      place = next
    case Self.editionKey:
      // It says more of the map that the mark is on, and so counts only while the mark is still there.
      let edition = value.items.compactMap(\.string)
      if !place.edition.isEmpty, edition.starts(with: place.edition) { place.edition = edition }
    case _ where key.hasPrefix(Self.fieldPrefix):
      var field = Field()
      (field.name, field.value, field.time) = (String(key.dropFirst(Self.fieldPrefix.count)), words ?? "", time)
      field.previous = self[field: field.name]
      let index = fields.firstIndex { $0.name == field.name } ?? fields.count
      fields.replaceSubrange(index..<min(index + 1, fields.count), with: words == nil ? [] : [field])
    default: break
    }
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&id, &kind, &text, &place, &ref, &heading)
    wire.pass(&photo, &status, &fields, &author, &time, &updated)
    wire.pass(&isRemoved, &sequence, &commentCount, &metersMoved)
  }
}

/// Pictures attached to marks, each named by its own hash.
package enum Photos {
  package static let folder = "Photos"
  package static let types = ["jpg": "image/jpeg", "png": "image/png", "webp": "image/webp", "heic": "image/heic"]

  package static func isName(_ name: String) -> Bool {
    types[name.fileExtension] != nil && name.withoutExtension.utf8.count == 32
      && name.withoutExtension.allSatisfy(\.isHexDigit)
  }

  /// Nil for anything but a photo: an SVG or a web page could run a script in the viewer.
  package static func name(for bytes: [UInt8]) -> String? {
    let head = Array(bytes.prefix(16))
    let type =
      head.starts(with: [0xFF, 0xD8, 0xFF])
      ? "jpg"
      : head.offset(of: "PNG") == 1
        ? "png" : head.offset(of: "WEBP") == 8 ? "webp" : head.offset(of: "ftyphei") == 4 ? "heic" : nil
    return type.map { "\(SHA256.hex(of: bytes).prefix(32)).\($0)" }
  }
}
