import BoltCore
import BoltKit
import BoltModel
import BoltSystem

extension MarkEntry {
  private static let changeKeys = "id mark kind place text status heading photo fields comment removed author time"
    .words

  /// A change as a device sends it. Only what is listed here can be set, and only to values of the right kind.
  init(change json: JSON) throws {
    func refusal(_ cause: String) -> HTTPResponse { HTTPResponse(400, "The change was refused: \(cause).") }
    func words(_ key: String) throws -> String? {
      guard json[key] == .null || json[key].string != nil else { throw refusal("\(key) must be text") }
      return json[key].string
    }
    guard let id = json["id"].string, let mark = json["mark"].string, Self.isID(id), Self.isID(mark) else {
      throw refusal("id and mark must be 8 to 64 letters, digits or hyphens")
    }
    if let odd = json.members.first(where: { !Self.changeKeys.contains($0.key) }) {
      throw refusal("\(odd.key) is none of \(Self.changeKeys.listed(most: 20))")
    }
    let photo = try words("photo")
    let place = json["place"] == .null ? nil : MarkPlace(json["place"])
    let kind = try words("kind").map(Legend.identifier)
    guard photo.map(Photos.isName) != false else { throw refusal("photo must be a name that api/photos gave") }
    guard place.map({ $0.sheet != nil || $0.ground != nil }) != false, kind != "" else {
      throw refusal("a mark needs a kind, and a sheet or a longitude and latitude")
    }
    let values: [(String, JSON?)] =
      [
        ("kind", kind?.json), ("text", try words("text")?.json), ("place", place?.json), ("photo", photo?.json),
        ("status", try words("status").map { $0.isEmpty ? .null : Mark.statusName($0).json }),
        ("heading", json["heading"].double.flatMap { (0...360).contains($0) ? $0.json : nil }),
        ("removed", json["removed"] == .null ? nil : .bool(json["removed"] == .bool(true))),
      ]
      + json["fields"].members.map {
        (
          Mark.fieldPrefix + Mark.fieldName($0.key),
          $0.value.plainText.isEmpty ? JSON.null : .string($0.value.plainText)
        )
      }
    let time = json["time"].string.flatMap(Timestamp.init) ?? .now
    self.init(
      mark: mark, values: values.compactMap { key, value in value.map { .init(key, $0) } },
      comment: try words("comment"), author: try words("author") ?? "viewer", time: time, id: id)
  }

  private var place: MarkPlace? { values.first { $0.key == "place" }.map { MarkPlace($0.value) } }

  /// A place on a sheet that does not say which map that was is taken to mean today's.
  func tied(toMapsOf binder: Binder) throws -> MarkEntry {
    guard var place, place.ground == nil, place.edition.isEmpty, let sheet = place.sheet else { return self }
    place.edition = try binder.drawingFinder().edition(ofSheet: sheet, page: place.page)
    var tied = self
    tied.values = values.map { $0.key == "place" ? .init("place", place.json) : $0 }
    return tied
  }

  /// Whether an entry of the log is this change, sent before.
  func isSameChange(as other: MarkEntry) -> Bool {
    let hasSamePlace = (place ?? MarkPlace()).isSameSpot(as: other.place ?? MarkPlace())
    let hasSameValues = values.filter { $0.key != "place" } == other.values.filter { $0.key != "place" }
    return id == other.id && comment == other.comment && hasSamePlace && hasSameValues
  }
}
