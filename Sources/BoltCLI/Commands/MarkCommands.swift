import BoltCore
import BoltKit
import BoltModel
import BoltSystem

extension Option {
  static let kind = Option("kind", "KIND", "The kind of mark, as the legend names it")
  static let author = Option("author", "NAME", "Who signs it (default: $BOLT_AUTHOR, or the login name)")
  fileprivate static let signature = [
    author, Option("time", "TIME", "When it happened, such as 2026-03-14T09:30 (default: now)"), .json,
  ]

  fileprivate static let markValues =
    [
      kind, Option("text", "TEXT", "What it says"),
      sheet.described(as: "The sheet it is on; without --at, the whole sheet"),
      Option("at", "X,Y", "Where on the sheet, in points from the top left"),
      Option("page", "N", "The page of the sheet"),
      Option("address", "ADDRESS", "Put it at this address or crossing"), Option("lon", "DEGREES", "Its longitude"),
      Option("lat", "DEGREES", "Its latitude"),
      Option("status", "STATUS", "Such as \"out of service\", open or closed"),
      Option("heading", "DEGREES", "The way it faces, clockwise from north, or N, NE and so on"),
      Option("photo", "FILE", "A picture to attach"),
      Option("field", "NAME=VALUE", "A free field; an empty value clears it; may be repeated", repeats: true),
      addresses,
    ] + signature
}

extension Command {
  static let markAdd = Command(
    name: "mark add", arguments: "[BINDER]", summary: "Pin a note, a hydrant or any other mark on the map",
    details:
      "Its place is a point on a sheet, a whole sheet, an address, or a longitude and latitude. It is a note unless --kind says otherwise.",
    examples: [
      "bolt mark add --address \"214 Cedar St\" --kind key-box --text \"Left of the porch\" Maps",
      "bolt mark add --sheet B2 --at 300,200 --text \"Gate is chained\" Maps",
    ],
    options: Option.markValues
  ) { call in
    let binder = try call.binder()
    let kind = try binder.settings.legend.kind(named: call["kind"] ?? "note").id
    guard ["sheet", "address", "lon", "lat", "at"].contains(where: call.has) else {
      throw call.misuse("it needs a place: --sheet with --at, --address, or --lon and --lat")
    }
    guard kind != "note" || call["text"]?.isEmpty == false || call.has("photo") else {
      throw call.misuse("a note needs --text or --photo")
    }
    let values = try call.markValues(in: binder, current: nil)
    return try call.change(
      MarkEntry.newID(), in: binder, values: (call.has("kind") ? [] : [.init("kind", kind.json)]) + values,
      verb: "Added")
  }

  static let markEdit = Command(
    name: "mark edit", arguments: "ID [BINDER]", summary: "Change, move or restore a mark",
    details: "ID is the mark's id, its first few characters, or its ref. What it was before stays in its history.",
    examples: ["bolt mark edit H-3-2 --status \"out of service\" Maps"],
    options: Option.markValues + [Option("restore", nil, "Bring back a removed mark")]
  ) { call in
    let (binder, mark, _) = try call.markAndBinder()
    let values =
      try call.markValues(in: binder, current: mark) + (call.has("restore") ? [.init("removed", .bool(false))] : [])
    guard !values.isEmpty else { throw call.misuse("nothing to change is given") }
    return try call.change(mark.mark.id, in: binder, values: values, verb: "Changed")
  }

  static let markComment = Command(
    name: "mark comment", arguments: "ID [BINDER]", summary: "Add a comment to a mark",
    examples: ["bolt mark comment H-3-2 --text \"Cap is stiff\" Maps"],
    options: [Option("text", "TEXT", "The comment")] + Option.signature
  ) { call in
    let (binder, mark, _) = try call.markAndBinder()
    return try call.change(mark.mark.id, in: binder, comment: call.required("text"), verb: "Commented on")
  }

  static let markRemove = Command(
    name: "mark remove", arguments: "ID [BINDER]", summary: "Take a mark off the map",
    details: "It stays in the log, and `bolt mark edit --restore` brings it back.",
    examples: ["bolt mark remove 3fa85c21 Maps"], options: Option.signature
  ) { call in
    let (binder, mark, _) = try call.markAndBinder()
    return try call.change(mark.mark.id, in: binder, values: [.init("removed", .bool(true))], verb: "Removed")
  }

  static let markShow = Command(
    name: "mark show", arguments: "ID [BINDER]", summary: "Show a mark with its history, newest first",
    examples: ["bolt mark show H-3-2 Maps"], options: [.json]
  ) { call in
    let (_, placed, history) = try call.markAndBinder()
    guard !call.has("json") else {
      Console.print(json: JSON(["mark": placed, "history": history]))
      return .success
    }
    Console.print([("\(placed.title)  \(placed.mark.id)\(placed.mark.isRemoved ? "  (removed)" : "")", .bold)])
    let ground = placed.mark.place.ground.map { "\($0.lat.plain), \($0.lon.plain)" }
    Console.print(
      lines: [
        placed.summary,
        [placed.mark.place.address, placed.whereabouts, ground].compactMap { $0 }.joined(separator: "; "),
        placed.json["photo"].plainText,
      ].filter { !$0.isEmpty } + [""])
    Console.print(
      table: history.map { entry in
        let changes = entry.values.map { member in
          if member.key == Mark.editionKey { return "noted what its map shows" }
          let name =
            member.key.hasPrefix(Mark.fieldPrefix) ? String(member.key.dropFirst(Mark.fieldPrefix.count)) : member.key
          let place = member.value.members.filter { $0.key != "edition" }.map(\.value.plainText).joined(separator: " ")
          return member.value == .null
            ? "\(name) cleared" : "\(name): \(place.isEmpty ? member.value.plainText : place)"
        }
        return [
          entry.time.local, entry.author + (entry.isImport ? " (import)" : ""),
          (changes + [entry.comment.map { "“\($0)”" }].compactMap { $0 }).joined(separator: "; "),
        ]
      })
    return .success
  }

  static let markImport = Command(
    name: "mark import", arguments: "[FILE] [BINDER]",
    summary: "Make marks from a CSV or GeoJSON file, or from a symbol on the maps",
    details:
      "A row's id becomes the mark's ref, and importing it again updates that mark and keeps its comments. Exits 1 if a row was skipped.",
    examples: [
      "bolt mark import hydrants.csv --kind hydrant Maps", "bolt mark import --symbol 4be1f0 --kind hydrant Maps",
    ],
    options: [
      .kind, Option("symbol", "ID", "A symbol that `bolt symbols` lists, in place of FILE"),
      Option("id-column", "NAME", "The file's column of ids"),
    ] + Option.placeColumns + [.author, .json]
  ) { call in
    let (words, path) = try call.arguments(call.has("symbol") ? 0 : 1)
    let binder = try call.open(path)
    let kind = try binder.settings.legend.kind(named: call.required("kind"))
    let result =
      try call["symbol"].map { try MarkImport(binder, symbol: $0, kind: kind.id, author: call.author) }
      ?? MarkImport(binder, file: words[0], kind: kind.id, columns: call.columnNames, author: call.author)
    for warning in result.warnings { Console.warn("bolt: " + warning) }
    if call.has("json") {
      Console.print(
        json: JSON([
          "added_count": result.added, "updated_count": result.updated, "unchanged_count": result.unchanged,
          "skipped_count": result.skipped,
          "warnings": result.warnings,
        ]))
    } else {
      Console.print("\(kind.name): \(result.added) added, \(result.updated) updated, \(result.unchanged) unchanged.")
    }
    return ExitStatus(succeeded: result.skipped == 0)
  }
}

extension PlacedMark {
  var whereabouts: String {
    spots.first.map {
      pageName($0.sheet, $0.page) + ($0.point.map { " at \($0.x.whole),\($0.y.whole)" } ?? ", whole sheet")
    } ?? unplacedFrom.map { "UNPLACED, was on \($0)" } ?? "on no sheet"
  }
}

extension Invocation {
  var author: String { self["author"] ?? Environment.author }

  /// For answers that lack such marks, or have no room to say so.
  func warnOfUnplaced(among marks: [PlacedMark]) {
    let names = marks.compactMap { placed in
      placed.unplacedFrom.map { "\(placed.title) \(placed.mark.shortID) (was on \($0))" }
    }
    guard !names.isEmpty else { return }
    Console.warn("bolt: unplaced, since the map has changed or gone: \(names.listed()). `bolt mark show` has more.")
  }

  /// A date and time, or a span before now such as `2h` or `7d`.
  func time(_ name: String) throws -> Timestamp? {
    try self[name].map { text in
      if let unit = text.last.flatMap({ ["m": 60, "h": 3600, "d": 86_400][$0] }), let count = Int(text.dropLast()),
        (0..<100_000).contains(count)
      {
        return Timestamp(seconds: Timestamp.now.seconds - count * unit)
      }
      guard let time = Timestamp(name == "until" && text.count == 10 ? text + " 23:59:59" : text) else {
        throw BoltError(
          "--\(name) \(text)", "it is not a time", "Write 2026-03-14, 2026-03-14T09:30, or how long ago: 30m, 2h, 7d.")
      }
      return time
    }
  }

  fileprivate func markAndBinder() throws -> (Binder, PlacedMark, [MarkEntry]) {
    let (words, path) = try arguments(1)
    let binder = try open(path)
    let (mark, history) = try binder.mark(words[0])
    return (binder, mark, history)
  }

  fileprivate func change(
    _ id: String, in binder: Binder, values: [JSON.Member] = [], comment: String? = nil, verb: String
  ) throws -> ExitStatus {
    try binder.record([
      MarkEntry(mark: id, values: values, comment: comment, author: author, time: time("time") ?? .now)
    ])
    let placed = try binder.mark(id).placed
    if has("json") {
      Console.print(json: JSON(["mark": placed]))
    } else {
      Console.print("\(verb) \(placed.mark.shortID): \(placed.title), \(placed.whereabouts).")
    }
    return .success
  }

  fileprivate func markValues(in binder: Binder, current: PlacedMark?) throws -> [JSON.Member] {
    func clearable(_ text: String) -> JSON { text.isEmpty ? .null : .string(text) }
    let fields = try all("field").map { text -> (String, JSON?) in
      guard let (name, value) = text.cut(at: "="), !name.trimmed.isEmpty else {
        throw BoltError("--field \(text)", "it must be NAME=VALUE")
      }
      guard Mark.fieldName(name) != "until" || value.trimmed.isEmpty || Timestamp(value.trimmed) != nil else {
        throw BoltError("--field \(text)", "it is not a time", "Write 2026-03-14 or 2026-03-14T09:30.")
      }
      return (Mark.fieldPrefix + Mark.fieldName(name), clearable(value.trimmed))
    }
    let compass = self["heading"].flatMap { Direction(rawValue: $0.lowercased()) }.flatMap(
      Direction.allCases.firstIndex
    ).map { Double($0) * 45 }
    _ = try time("time")
    // The photo comes last, since it is stored at once and everything before it may be refused.
    let values: [(String, JSON?)] = [
      ("kind", try self["kind"].map { try binder.settings.legend.kind(named: $0).id.json }),
      ("text", self["text"]?.json), ("place", try place(in: binder, current: current)?.json),
      ("status", self["status"].map { clearable(Mark.statusName($0)) }),
      ("heading", self["heading"] == "" ? .null : try (compass ?? number("heading", 0...360))?.json),
      ("photo", try self["photo"].map { try $0.isEmpty ? .null : binder.addPhoto(Files.read($0), from: $0).json }),
    ]
    return (values + fields).compactMap { key, value in value.map { .init(key, $0) } }
  }

  private func place(in binder: Binder, current: PlacedMark?) throws -> MarkPlace? {
    try allowOne(of: "sheet", "address", "lon")
    try allowOne(of: "at", "address", "lat")
    if let address = self["address"] {
      return try binder.place(ofAddress: address, addresses: addressFile(for: binder))
    }
    if has("lon") || has("lat") {
      guard let lon = try number("lon", -180...180), let lat = try number("lat", -90...90) else {
        throw misuse("--lon and --lat go together")
      }
      var place = MarkPlace()
      place.ground = LonLat(lon: lon, lat: lat)
      return place
    }
    guard has("sheet") || has("at") else { return nil }
    guard let sheet = self["sheet"] ?? current?.spots.first?.sheet else { throw misuse("--at needs --sheet") }
    return try binder.place(
      onSheet: sheet, page: integer("page", 1...1_000_000) ?? (has("sheet") ? 1 : current?.spots.first?.page ?? 1),
      at: numbers("at", count: 2).map { Point($0[0], $0[1]) })
  }
}
