import BoltBase
import BoltSystem

/// One message of the Common Alerting Protocol, as its XML or the National Weather Service's JSON gives it.
package struct AlertMessage {
  /// What it says in one language.
  struct Info {
    var language = "en"
    var event = "", headline = "", description = "", instruction = "", issuer = "", severity = ""
    var isAllClear = false
    var effective: Timestamp?, end: Timestamp?
    var areas: [AlertArea] = []
  }

  /// Its sender and identifier, by which later messages name it.
  let key: String
  let isActual: Bool
  /// `alert`, `update`, `cancel`, `ack` or `error`.
  let type: String
  /// The keys of those that it replaces.
  let references: [String]
  let infos: [Info]

  private static func key(_ sender: String?, _ identifier: String?) -> String { "\(sender ?? ""),\(identifier ?? "")" }

  /// Programs write 1970 for a time that they lack.
  private static func end(_ text: String?) -> Timestamp? {
    text.flatMap { Timestamp($0) }.flatMap { $0.seconds > Timestamp.day ? $0 : nil }
  }

  /// Only a message that says that it is not for real is passed over, and only one that says that it is no alert.
  private init(
    sender: String?, identifier: String?, status: String?, type: String?, references: [String], infos: [Info]
  ) {
    key = Self.key(sender, identifier ?? infos.map { "\($0.event) \($0.headline) \($0.end?.text ?? "")" }.joined())
    isActual = !["exercise", "system", "test", "draft"].contains(status?.lowercased())
    self.type =
      type.map { $0.lowercased() }.flatMap { ["update", "cancel", "ack", "error"].contains($0) ? $0 : nil } ?? "alert"
    self.references = references
    self.infos = infos
  }
}

extension AlertMessage {
  /// The roots of lists. One without alerts says that there are none.
  private static let lists = ["feed", "rss", "alerts", "alertlist", "list", "messages"]

  /// A document that is one alert, or a list that holds whole ones or links to them. `linked` fetches one of those.
  package static func all(in document: XML, linked: (String) throws -> XML) throws -> [AlertMessage] {
    let own = document.descendants("alert")
    let entries = (document.descendants("entry") + document.descendants("item")).filter { entry in
      // The weather service's empty list has one entry that says so.
      entry.descendants("alert").isEmpty && entry["title"]?.lowercased().has("there are no active") != true
    }
    guard !own.isEmpty || lists.contains(document.children.first?.name.lowercased() ?? "") else {
      throw BoltError("", "it holds no CAP alert", "For the National Weather Service's JSON, use the format nws.")
    }
    let others = try entries.flatMap { entry in
      let links = entry.all("link").sorted {
        $0.attributes["type"]?.has("cap") == true && $1.attributes["type"]?.has("cap") != true
      }
      let address = links.lazy.compactMap { $0.attributes["href"] ?? $0.text.nonEmpty }.first
      guard let alerts = try address.flatMap({ try linked($0).descendants("alert").nonEmpty }) else {
        throw BoltError(
          "", "its entry \"\(entry["title"]?.prefix(60) ?? "")\" neither holds a CAP alert nor links to one",
          "Check the source.")
      }
      return alerts
    }
    return try (own + others).map(AlertMessage.init)
  }

  private init(_ alert: XML) throws {
    let infos = alert.all("info").map { info in
      let areas = info.all("area").map { area in
        func texts(_ name: String) -> [String] { area.all(name).compactMap(\.text.nonEmpty) }
        let codes = area.all("geocode").flatMap { code in
          // CAP 1.0 writes SAME=041071.
          let old = code.text.cut(at: "=")
          return (code["value"] ?? old?.after ?? "").words.map {
            AreaCode($0, scheme: code["valueName"] ?? old?.before)
          }
        }
        return AlertArea(
          name: area["areaDesc"] ?? "", polygons: texts("polygon"), circles: texts("circle"), codes: codes)
      }
      return Info(
        language: info["language"]?.lowercased() ?? "en", event: info["event"] ?? "", headline: info["headline"] ?? "",
        description: info["description"] ?? "", instruction: info["instruction"] ?? "",
        issuer: info["senderName"] ?? alert["sender"] ?? "", severity: info["severity"] ?? "",
        isAllClear: info.all("responseType").contains { $0.text == "AllClear" },
        effective: info["effective"].flatMap { Timestamp($0) }, end: Self.end(info["expires"]),
        areas: areas.isEmpty ? [AlertArea()] : areas)
    }
    guard alert["identifier"] != nil || !infos.isEmpty else { throw Self.unreadable }
    self.init(
      sender: alert["sender"], identifier: alert["identifier"], status: alert["status"], type: alert["msgType"],
      references: (alert["references"] ?? "").words.map { $0.parts(",").prefix(2).joined(separator: ",") }, infos: infos
    )
  }

  private static let unreadable = BoltError(
    "", "one of its alerts has neither an identifier nor any words", "Check the source and its format.")
}

extension AlertMessage {
  /// A page of the weather service's alerts, or a single one.
  package static func all(in page: JSON) throws -> [AlertMessage] {
    guard page["type"].string == "Feature" || page["features"] == .array(page["features"].items) else {
      throw BoltError("", "it is not the National Weather Service's GeoJSON")
    }
    return try (page["type"].string == "Feature" ? [page] : page["features"].items).map(AlertMessage.init)
  }

  private init(_ feature: JSON) throws {
    let alert = feature["properties"]
    func time(_ key: String) -> Timestamp? { alert[key].string.flatMap { Timestamp($0) } }
    guard ["event", "headline", "messageType"].contains(where: { alert[$0].string != nil }) else {
      throw Self.unreadable
    }
    let codes = alert["geocode"].members.flatMap { scheme in
      scheme.value.items.map { AreaCode($0.plainText, scheme: scheme.key) }
    }
    let info = Info(
      event: alert["event"].plainText, headline: alert["headline"].plainText,
      description: alert["description"].plainText,
      instruction: alert["instruction"].plainText, issuer: alert["senderName"].plainText,
      severity: alert["severity"].plainText,
      isAllClear: alert["response"].string == "AllClear", effective: time("effective"),
      // `expires` is only when the next message is due.
      end: ["expires", "ends"].compactMap { Self.end(alert[$0].string) }.max(),
      areas: [AlertArea(name: alert["areaDesc"].plainText, geometry: feature["geometry"], codes: codes)])
    self.init(
      sender: alert["sender"].string, identifier: alert["id"].string, status: alert["status"].string,
      type: alert["messageType"].string,
      references: alert["references"].items.map { Self.key($0["sender"].string, $0["identifier"].string) },
      infos: [info])
  }
}
