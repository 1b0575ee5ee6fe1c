import BoltCore

/// Keeps address points in the index, so that a large file is read once and not for every search.
package struct PointStore {
  private let database: Database
  /// Older address files are forgotten.
  private static let filesKept = 3

  package init(_ cache: Cache) { database = cache.database }

  /// The points last loaded under this name, if the file still has this stamp.
  package func source(named name: String, stamp: Int) throws -> (id: Int, warnings: [String])? {
    try database.rows("SELECT id, warnings FROM sources WHERE name = ? AND stamp = ?", .text(name), .int(stamp)) {
      (id: $0.int(0), warnings: try $0.record(1) as [String])
    }.first
  }

  /// `read` passes each point on and returns its warnings. If it throws, nothing changes.
  package func load(named name: String, stamp: Int, read: (@escaping (AddressPoint) throws -> Void) throws -> [String])
    throws -> (id: Int, warnings: [String])
  {
    try database.transaction { [database] in
      // Another process may have loaded them while this one waited, and be searching them now.
      if let loaded = try source(named: name, stamp: stamp) { return loaded }
      let older = try database.rows("SELECT id, name FROM sources ORDER BY id DESC") {
        (id: $0.int(0), name: $0.text(1))
      }
      for (age, source) in older.enumerated() where source.name == name || age >= Self.filesKept - 1 {
        for table in ["points", "point_streets"] {
          try database.run("DELETE FROM \(table) WHERE source = ?", .int(source.id))
        }
        try database.run("DELETE FROM sources WHERE id = ?", .int(source.id))
      }
      try database.run("INSERT INTO sources VALUES (NULL, ?, ?, NULL)", .text(name), .int(stamp))
      let id = database.lastRowID
      var keys: [String: String] = [:]
      let warnings = try read { point in
        let spelled = point.streetWords
        if keys[spelled] == nil {
          let street = StreetName(spelled)
          keys[spelled] = street.key
          if !street.core.isEmpty {
            try database.run(
              "INSERT INTO point_streets VALUES (?, ?, ?)", .int(id), .text(street.core), .record(street))
          }
        }
        try database.run(
          "INSERT INTO points VALUES (?, ?, ?, ?)", .int(id), .text(HouseNumber.key(of: point.number)),
          .text(keys[spelled] ?? ""), .record(point))
      }
      try database.run("UPDATE sources SET warnings = ? WHERE id = ?", .record(warnings), .int(id))
      return (id, warnings)
    }
  }
}

extension AddressPoint {
  /// The street without a city after a comma, and with any of its words that strayed into the number's column.
  fileprivate var streetWords: String {
    let stray =
      number.has(" ") && HouseNumber(number) == nil
      ? number.words.dropFirst().filter { $0.count > 2 && !Query.unitWords.contains($0.lowercased()) } : []
    return (stray + [street.cut(at: ",")?.before ?? street]).joined(separator: " ")
  }

  /// From one column that holds number and street, in either order.
  package init?(fullAddress text: String, place: LonLat) {
    let words = (text.parts(",").first ?? "").words
    func isNumber(_ part: ArraySlice<String>) -> Bool { HouseNumber(part.joined(separator: " ")) != nil }
    guard words.count > 1 else { return nil }
    let number: ArraySlice<String>
    let street: ArraySlice<String>
    if isNumber(words.prefix(1)) {
      // A direction after the number belongs to the street, and so does the letter of "A Street".
      let isLong =
        words.count > 2 && isNumber(words.prefix(2)) && StreetWords.directions[words[1].lowercased()] == nil
        && !StreetWords.isType(words[2])
      (number, street) = (words.prefix(isLong ? 2 : 1), words.dropFirst(isLong ? 2 : 1))
    } else if let length = [2, 1].first(where: { words.count > $0 && isNumber(words.suffix($0)) }) {
      (number, street) = (words.suffix(length), words.dropLast(length))
    } else {
      return nil
    }
    let unit =
      street.dropFirst().firstIndex { Query.unitWords.contains($0.lowercased()) || $0.hasPrefix("#") }
      ?? street.endIndex
    self.init(number: number.joined(separator: " "), street: street[..<unit].joined(separator: " "), place: place)
  }
}
