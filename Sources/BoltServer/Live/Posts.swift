import BoltBase
import BoltMarks
import BoltSearch
import BoltSystem

/// The body of `POST /api/calls`. Keys that Bolt does not know are ignored, since dispatch systems send many.
struct PostedCall {
  let id: String, text: String
  let status: String?
  /// Where the dispatch system has put it.
  let place: LonLat?

  init(body: [UInt8]) throws {
    let json = try JSON(posted: body)
    id = try json.name("id")
    guard let text = json["text"].string?.trimmed.nonEmpty else {
      throw HTTPResponse(.badRequest, "text must be the call's message.")
    }
    guard text.utf8.count <= Query.mostBytes else {
      throw HTTPResponse(.tooLarge, "text is longer than the limit of \(Query.mostBytes / .kilobyte) KB.")
    }
    self.text = text
    // A call is never refused for its coordinates, and a system that has none says 0, 0.
    place = LonLat(json).flatMap { $0.isPossible && $0 != LonLat() ? $0.rounded : nil }
    status = json["status"].plainText.trimmed.isEmpty ? nil : try json.name("status")
  }
}

extension VehiclePosition {
  /// From the body of `POST /api/positions`.
  init(body: [UInt8]) throws {
    let json = try JSON(posted: body)
    // A receiver without a fix says 0, 0.
    guard let place = LonLat(json), place != LonLat() else {
      throw HTTPResponse(
        .badRequest, "lon must be a number from -180 to 180 and lat from -90 to 90, not both 0. Are they swapped?")
    }
    guard let time = json["time"].isNull ? .now : Timestamp(json["time"].plainText) else {
      throw HTTPResponse(.badRequest, "time must be written as 2026-03-14T09:30:00Z.")
    }
    let heading = json["heading"].double.flatMap { (0...360).contains($0) ? $0 : nil }
    // A clock that runs ahead would shut out every later report.
    self.init(unit: try json.name("unit"), place: place.rounded, time: min(time, .now), heading: heading)
  }
}

extension JSON {
  private static let longestName = 64

  init(posted body: [UInt8]) throws {
    guard let json = try? JSON(parsing: body) else { throw HTTPResponse(.badRequest, "The body is not JSON.") }
    self = json
  }

  fileprivate func name(_ key: String) throws -> String {
    let name = self[key].string == nil && self[key].double == nil ? "" : self[key].plainText.trimmed
    guard (1...Self.longestName).contains(name.count), name == name.printable() else {
      throw HTTPResponse(.badRequest, "\(key) must be a text or a number of 1 to \(Self.longestName) characters.")
    }
    return name
  }
}
