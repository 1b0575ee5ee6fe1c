import BoltBase
import BoltKit
import BoltMarks
import BoltSearch
import BoltStore
import BoltSync
import BoltSystem

/// What the server answers. No path from a request ever reaches the disk: it only picks among names that Bolt made.
struct Routes: HTTPResponder {
  private struct Status: Encodable {
    let edition: String
    let marksStamp: String
    @Nullable var positionsStamp: String?
    let feeds: [FeedStatus]
    @Nullable var pushKey: String?
    @Nullable var remote: String?
    @Nullable var lastSync: Timestamp?
    let warnings: [String]
  }

  private struct StoredPhoto: Encodable { let photo: String }

  let binder: LiveBinder
  let pusher: Pusher
  let gate: Gate
  let mostBodyBytes: Int
  /// Only with a certificate of Bolt's own making.
  let joining: JoinPage?

  private static let mostHits = 5000
  private static let newerEdition = HTTPResponse(.conflict, "A newer edition has arrived.")
  private static let policy = [
    "default-src 'self'", "script-src 'self' 'wasm-unsafe-eval'", "img-src 'self' blob: data:", "base-uri 'none'",
    "form-action 'none'", "frame-ancestors 'none'",
  ]

  let standardHeaders = [
    "Content-Security-Policy": policy.joined(separator: "; "), "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin", "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
  ]

  func refusal(of request: HTTPRequest) -> HTTPResponse? { gate.refusal(of: request) }

  func response(to request: HTTPRequest) -> HTTPResponse {
    do {
      let path = String(request.path.dropFirst())
      var response =
        switch request.method {
        case "GET", "HEAD": try get(path, request)
        case "POST": try post(path, request)
        default: throw HTTPResponse(.methodNotAllowed, "Only GET and POST are answered.")
        }
      response.headers["Set-Cookie"] = gate.cookie(for: request)
      if let tag = response.headers["ETag"], tag == request.header("If-None-Match") {
        response.status = .notModified
        response.body = []
      }
      if request.header("Accept-Encoding")?.has("gzip") == true { response.compress() }
      return response
    } catch let refusal as RefusedChange {
      return HTTPResponse(refusal)
    } catch {
      return error as? HTTPResponse ?? HTTPResponse(.serverError, "\(BoltError(wrapping: error))")
    }
  }

  // MARK: GET

  private func get(_ path: String, _ request: HTTPRequest) throws -> HTTPResponse {
    let edition = binder.currentEdition()
    switch path {
    case "api/binder": return HTTPResponse(json: edition.json, tag: edition.id)
    case "api/index":
      guard let index = try binder.index(edition: request.query("edition")) else { throw Self.newerEdition }
      return HTTPResponse(json: index, tag: edition.id)
    case "api/marks":
      let marks = try binder.marks()
      return HTTPResponse(json: marks.bytes, tag: marks.stamp)
    case "api/packed-marks":
      guard request.query("build") == WebAssets.stamp else { throw Self.newerEdition }
      return try HTTPResponse(answer: binder.packedMarks().without(Set((request.query("has") ?? "").parts(","))))
    case "api/positions": return try HTTPResponse(answer: binder.positions.changes(since: request.query("since")))
    case "api/status":
      if let known = request.query("after") { binder.waitForMarks(after: known) }
      let state = SyncState(root: binder.root)
      return try HTTPResponse(
        answer: Status(
          edition: edition.id, marksStamp: binder.marksStamp, positionsStamp: binder.positions.stamp,
          feeds: FeedStatus.all(of: edition.feeds, in: binder.spareFolder), pushKey: pusher.publicKey,
          remote: state.remote,
          lastSync: state.lastSync,
          warnings: binder.warnings))
    case "api/search": return try search(request, in: edition)
    default: return try file(path, request, in: edition)
    }
  }

  private func search(_ request: HTTPRequest, in edition: ViewerEdition) throws -> HTTPResponse {
    guard let limit = request.query("limit").map({ Int($0) }) ?? SearchOptions.usualLimit,
      (1...Self.mostHits).contains(limit)
    else {
      throw HTTPResponse(.badRequest, "limit must be from 1 to \(Self.mostHits).")
    }
    let sheet = request.query("sheet")
    if let sheet, !edition.hasSheet(sheet) { throw HTTPResponse(.notFound, "There is no such sheet.") }
    let query = request.query("q") ?? ""
    let options = SearchOptions(sheet: sheet, isPrefix: request.query("prefix") != nil, limit: limit)
    return try HTTPResponse(answer: SearchOutput(binder.search(query, options: options)))
  }

  private func file(_ path: String, _ request: HTTPRequest, in edition: ViewerEdition) throws -> HTTPResponse {
    if let picture = path.within("pictures") {
      return try self.picture(picture, in: edition, version: request.query("edition"))
    }
    if path.folder == "photos", Photos.isName(path.fileName) {
      let file = binder.root / Photos.folder / path.fileName
      try Files.requireInside(file.folder, of: binder.root)
      return HTTPResponse(file: file, type: Photos.mediaTypes[path.fileExtension] ?? "")
    }
    if let page = joining?.file(path, title: edition.title, token: gate.token) {
      return HTTPResponse(page.bytes, type: page.type)
    }
    guard let asset = try WebAssets.file(path.nonEmpty ?? "index.html", title: edition.title, token: gate.token) else {
      throw HTTPResponse(.notFound, "There is no such page.")
    }
    return HTTPResponse(asset.bytes, type: asset.type, tag: path == "manifest.json" ? nil : WebAssets.stamp)
  }

  private func picture(_ path: String, in edition: ViewerEdition, version: String?) throws -> HTTPResponse {
    guard let (picture, tile) = edition.pictureAndTile(at: path) else {
      throw HTTPResponse(.notFound, "There is no such picture.")
    }
    // A device must never keep a new map under an old edition's address.
    if let version, !version.hasPrefix(picture.version) { throw Self.newerEdition }
    var response = HTTPResponse(
      file: try binder.pictures.file(of: picture, tile: tile, isCompact: version != nil), type: "image/png")
    if version != nil { response.headers["Cache-Control"] = "private, max-age=\(365 * Timestamp.day), immutable" }
    return response
  }

  // MARK: POST

  private func post(_ path: String, _ request: HTTPRequest) throws -> HTTPResponse {
    // A form on another page cannot send these types.
    let type = request.header("Content-Type") ?? ""
    guard type.hasPrefix(path == "api/photos" ? "image/" : "application/json") else {
      throw HTTPResponse(.unsupportedType, "Send JSON, or an image to api/photos.")
    }
    switch path {
    case "api/marks":
      return try HTTPResponse(answer: ChangedMarkOutput(binder.record(ChangeRequest(body: request.body))))
    case "api/calls": return try HTTPResponse(answer: ChangedMarkOutput(binder.take(PostedCall(body: request.body))))
    case "api/positions":
      return try HTTPResponse(answer: ["position": binder.take(VehiclePosition(body: request.body)).json])
    case "api/photos":
      guard let name = try binder.store(photo: request.body) else {
        throw HTTPResponse(.unsupportedType, "It is not a JPEG, PNG, WebP or HEIC picture.")
      }
      return try HTTPResponse(answer: StoredPhoto(photo: name))
    case "api/push":
      try pusher.subscribe(JSON(posted: request.body))
      return try HTTPResponse(answer: ["subscribed": !JSON(posted: request.body)["keys"].isNull])
    case "api/sync": return try HTTPResponse(answer: binder.sync())
    default: throw HTTPResponse(.notFound, "There is no such route.")
    }
  }
}
