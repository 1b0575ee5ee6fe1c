import BoltBase
import BoltKit
import BoltMarks
import BoltStore
import BoltSystem

extension Option {
  static let kind = Option("kind", "KIND", "The kind of mark, as the legend names it")
  static let author = Option("author", "NAME", "Who signs it (default: $BOLT_AUTHOR, or the login name)")
  static let signature = [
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
    ] + addressFile + signature
}

extension Command {
  static let markAdd = Command(
    name: "mark add", arguments: "[BINDER]", summary: "Pin a note, a hydrant or any other mark on the map",
    details:
      "Its place is a point on a sheet, a whole sheet, an address, or a longitude and latitude. An alert without one is for the whole binder. It is a note unless --kind says otherwise.",
    examples: [
      "bolt mark add --address \"214 Cedar St\" --kind key-box --text \"Left of the porch\" Maps",
      "bolt mark add --sheet B2 --at 300,200 --text \"Gate is chained\" Maps",
    ],
    options: Option.markValues
  ) { call in
    let binder = try call.binder()
    var change = try call.markChange(in: binder, of: nil)
    guard change.place != nil || !change.needsPlace else {
      throw call.misuse("it needs a place: --sheet with --at, --address, or --lon and --lat")
    }
    change.kind = change.kind ?? MarkKind.note
    guard (try? binder.settings.legend.kind(named: change.kind ?? "").get())?.id == MarkKind.prePlan,
      let place = change.place,
      let id = PrePlan.id(at: place)
    else { return try call.record(change, to: .randomID(), in: binder, verb: "Added") }
    if let other = try binder.marks().withMap({ $0.prePlans(of: place) }).first {
      throw BoltError(
        place.address ?? "", "it has a pre-plan already", "Change that with `bolt mark edit \(other.shortID)`.")
    }
    return try call.record(change, to: binder.markLog.hasMark(id) ? .randomID() : id, in: binder, verb: "Added")
  }

  static let markEdit = Command(
    name: "mark edit", arguments: "ID [BINDER]", summary: "Change, move or restore a mark",
    details: "ID is the mark's id, its first few characters, or its ref. What it was before stays in its history.",
    examples: ["bolt mark edit H-3-2 --status \"out of service\" Maps"],
    options: Option.markValues + [
      Option("restore", nil, "Bring back a removed mark"),
      Option("settle", nil, "Settle its conflicts in favor of what it shows"),
      Option("withdraw", nil, "Take back its latest test, check or other record"),
    ]
  ) { call in
    let (binder, placed) = try call.binderAndMark()
    var change = try call.markChange(in: binder, of: placed)
    if call.has("restore") { change.isRemoved = false }
    if call.has("withdraw") {
      guard let latest = placed.mark.records.last else { throw call.misuse("that mark has no record") }
      change.withdraws = latest.id
    }
    guard call.has("photo") || !change.values(in: binder.settings.legend).isEmpty else {
      throw call.misuse(call.has("settle") ? "that mark has no conflict" : "nothing to change is given")
    }
    return try call.record(change, to: placed.mark.id, in: binder, verb: "Changed")
  }

  static let markComment = Command(
    name: "mark comment", arguments: "ID [BINDER]", summary: "Add a comment to a mark",
    examples: ["bolt mark comment H-3-2 --text \"Cap is stiff\" Maps"],
    options: [Option("text", "TEXT", "The comment"), Option("photo", "FILE", "A picture to go with it")]
      + Option.signature
  ) { call in
    let (binder, placed) = try call.binderAndMark()
    var change = MarkChange()
    change.comment = try call.required("text")
    return try call.record(change, to: placed.mark.id, in: binder, verb: "Commented on")
  }

  static let markRemove = Command(
    name: "mark remove", arguments: "ID [BINDER]", summary: "Take a mark off the map",
    details: "It stays in the log, and `bolt mark edit --restore` brings it back.",
    examples: ["bolt mark remove H-3-2 Maps"], options: Option.signature
  ) { call in
    let (binder, placed) = try call.binderAndMark()
    var change = MarkChange()
    change.isRemoved = true
    return try call.record(change, to: placed.mark.id, in: binder, verb: "Removed")
  }
}

extension Invocation {
  /// Records the change with the photo that --photo names, and says what became of the mark.
  fileprivate func record(_ given: MarkChange, to id: String, in binder: Binder, verb: String) throws -> ExitStatus {
    var change = given
    let photo = try self["photo"]?.nonEmpty.map { try Files.read($0, mostMegabytes: Photos.mostMegabytes) }
    if let path = self["photo"] {
      guard let name = photo.map(Photos.name) ?? "" else {
        throw BoltError(path, "it is not a JPEG, PNG, WebP or HEIC picture")
      }
      change.attach(name)
    }
    let placed = try binder.recorder().record(change, to: id, photo: photo, author: author, time: time("time") ?? .now)
    if placed.mark.kind == MarkKind.address,
      let own = try binder.marks(on: .search).corrections().first(where: { $0.placed.mark.id == placed.mark.id }),
      own.state == .notUnderstood
    {
      Console.warn("bolt: \(placed.mark.shortID): \(own.inWords). Change it with `bolt mark edit --text`.")
    }
    if has("json") {
      try Console.print(json: ChangedMarkOutput(placed))
    } else {
      Console.print("\(verb) \(placed.mark.shortID): \(placed.title), \(placed.location).")
    }
    return .success
  }

  /// What the flags ask for. `MarkRecorder` checks it.
  fileprivate func markChange(in binder: Binder, of current: PlacedMark?) throws -> MarkChange {
    var change = (has("settle") ? current?.mark.settlement.change : nil) ?? MarkChange()
    change.kind = self["kind"] ?? change.kind
    change.text = self["text"] ?? change.text
    change.status = self["status"] ?? change.status
    change.heading = self["heading"] ?? change.heading
    change.fields += try fields()
    change.place = try place(in: binder, movingFrom: current?.spots.first) ?? change.place
    return change
  }

  private func place(in binder: Binder, movingFrom spot: PlacedMark.Spot?) throws -> MarkPlace? {
    try allowOne(of: "sheet", "address", "lon")
    try allowOne(of: "at", "address", "lat")
    if let address = self["address"] {
      return try MarkPlace(at: binder.lookup(addresses: addressFile(for: binder)).locate(address).get(), query: address)
    }
    if has("lon") || has("lat") {
      guard let lon = try number("lon", -180...180), let lat = try number("lat", -90...90) else {
        throw misuse("--lon and --lat go together")
      }
      return MarkPlace(ground: LonLat(lon: lon, lat: lat))
    }
    guard has("sheet") || has("at") else { return nil }
    var place = MarkPlace()
    if has("sheet") {
      place.sheet = self["sheet"]
    } else {
      guard let spot else { throw misuse("--at needs --sheet") }
      place.sheet = spot.sheet
      place.page = spot.page
    }
    if let page = try integer("page", 1...1_000_000) { place.page = page }
    place.point = try numbers("at", count: 2).map { Point($0[0], $0[1]) }
    return place
  }
}
