import BoltBase
import BoltKit
import BoltMarks
import BoltStore
import BoltSystem

/// A change to a mark as a device sends it. This checks its form, and `MarkRecorder` what it asks for.
struct ChangeRequest {
  let id: String
  let mark: String
  let author: String
  /// Nil means now.
  let time: Timestamp?
  let change: MarkChange

  private static let textKeys = [
    "id", "mark", "kind", "ref", "text", "status", "photo", "comment", "comment_photo", "author", "time", "withdraws",
  ]
  private static let keys = textKeys + ["place", "heading", "fields", "removed", "seen", "follows", "record"]

  init(body: [UInt8]) throws { try self.init(JSON(posted: body)) }

  init(_ json: JSON) throws {
    guard let id = json["id"].string, let mark = json["mark"].string, MarkEntry.isID(id), MarkEntry.isID(mark) else {
      throw HTTPResponse(refusing: "id and mark must be 8 to 64 letters, digits or hyphens")
    }
    if let odd = json.keys.first(where: { !Self.keys.contains($0) }) {
      throw HTTPResponse(refusing: "\(odd) is none of \(Self.keys.listed(most: 20))")
    }
    if let odd = Self.textKeys.first(where: { !json[$0].isNull && json[$0].string == nil }) {
      throw HTTPResponse(refusing: "\(odd) must be text")
    }
    let written = json["time"].string?.nonEmpty
    time = written.flatMap { Timestamp($0) }
    guard written == nil || time != nil else {
      throw HTTPResponse(refusing: "time must be written as 2026-03-14T09:30:00Z")
    }
    for (key, source) in [("seen", "status_ids"), ("follows", "heads")] where !json[key].isNull {
      guard json[key] == .array(json[key].items.filter { MarkEntry.isID($0.string ?? "") }) else {
        throw HTTPResponse(refusing: "\(key) must be a list of the ids that \(source) gave")
      }
    }
    self.id = id
    self.mark = mark
    author = json["author"].string ?? "viewer"
    change = MarkChange(json)
  }

  /// `photo` is the picture that it comes with, if any.
  func record(in binder: Binder, photo: [UInt8]? = nil) throws -> PlacedMark {
    var change = change
    if let name = photo.flatMap(Photos.name) { change.attach(name) }
    // It may have waited on a device for days.
    if let time {
      let history = try binder.markLog.history(of: mark)
      change.seen = change.seen ?? history.filter { $0.setsStatus && $0.time < time }.map(\.id)
      change.follows =
        change.follows ?? Mark(history: history.filter { $0.time <= time }, legend: binder.settings.legend).heads
    }
    return try binder.recorder().record(change, to: mark, photo: photo, author: author, time: time ?? .now, id: id)
  }
}

extension HTTPResponse {
  fileprivate init(refusing cause: String) {
    self.init(
      .badRequest, "The change was refused: \(cause)" + (cause.hasSuffix(".") || cause.hasSuffix("?") ? "" : "."))
  }

  init(_ refusal: RefusedChange) {
    switch refusal.ground {
    case .badValue: self.init(refusing: refusal.description)
    case .noSuchMark: self.init(.notFound, refusal.description)
    case .idTaken: self.init(.conflict, refusal.description)
    }
  }
}
