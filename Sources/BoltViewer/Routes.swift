import BoltCore
import BoltKit
import BoltModel
import BoltSystem

/// What the server answers. No path from a request ever reaches the disk: it only picks among names that Bolt made.
struct Routes: HTTPResponder {
  let library: Library, gate: Gate, mostBodyBytes: Int

  let standardHeaders = [
    "Content-Security-Policy":
      "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin", "Cache-Control": "private, no-cache",
  ]

  func refusal(of request: HTTPRequest) -> HTTPResponse? { gate.refusal(of: request) }

  func response(to request: HTTPRequest) -> HTTPResponse {
    do {
      guard ["GET", "HEAD", "POST"].contains(request.method) else {
        throw HTTPResponse(405, "Only GET and POST are answered.")
      }
      let path = String(request.path.dropFirst())
      var response = request.method == "POST" ? try post(path, request) : try get(path, request)
      response.headers["Set-Cookie"] = gate.cookie(for: request)
      if let tag = response.headers["ETag"], tag == request.header("If-None-Match") {
        (response.status, response.body) = (304, [])
      }
      return response
    } catch { return error as? HTTPResponse ?? HTTPResponse(500, "\(BoltError(wrapping: error))") }
  }

  private func get(_ path: String, _ request: HTTPRequest) throws -> HTTPResponse {
    let edition = library.edition
    func tagged(_ response: HTTPResponse, _ tag: String) -> HTTPResponse {
      var response = response
      response.headers["ETag"] = "\"\(tag)\""
      return response
    }
    switch path {
    case "api/binder": return tagged(HTTPResponse(json: edition.overview), edition.id)
    case "api/index":
      guard let data = try library.searchData(edition: request.query("edition")) else {
        throw HTTPResponse(409, "A newer edition has arrived.")
      }
      return tagged(HTTPResponse(data, type: "application/json"), edition.id)
    case "api/marks":
      let data = try library.markData()
      return tagged(HTTPResponse(data.bytes, type: "application/json"), data.stamp)
    case "api/status":
      let state = SyncState(root: library.root)
      return HTTPResponse(
        json: JSON([
          "edition": edition.id, "marks_stamp": library.marksStamp, "remote": state.remote, "last_sync": state.lastSync,
          "warnings": library.warnings,
        ]))
    case "api/search":
      guard let limit = Int(request.query("limit") ?? "50"), (1...5000).contains(limit) else {
        throw HTTPResponse(400, "limit must be from 1 to 5000.")
      }
      if let sheet = request.query("sheet"), !edition.pages.contains(where: { $0.sheet == sheet }) {
        throw HTTPResponse(404, "There is no such sheet.")
      }
      return HTTPResponse(
        json: try library.search(
          String((request.query("q") ?? "").prefix(300)), sheet: request.query("sheet"),
          prefix: request.query("prefix") != nil, limit: limit
        ).json)
    case _ where path.hasPrefix("pictures/"):
      return try picture(String(path.dropFirst(9)), in: edition, version: request.query("edition"))
    case _ where path.folder == "photos" && Photos.isName(path.fileName):
      let file = library.root / Listing.marksFolder / Photos.folder / path.fileName
      try Files.requireInside(file.folder, of: library.root)
      return HTTPResponse(file: file, type: Photos.types[path.fileExtension] ?? "")
    default:
      guard
        let (bytes, type) = try WebAssets.file(
          path.isEmpty ? "index.html" : path, title: edition.title, token: gate.token)
      else { throw HTTPResponse(404, "There is no such page.") }
      return HTTPResponse(bytes, type: type)
    }
  }

  private func picture(_ path: String, in edition: Edition, version: String?) throws -> HTTPResponse {
    let tile = path.parts("/").suffix(2).joined(separator: "/")
    let tiled = edition.pictures[path.folder.folder.withoutExtension + ".png"]
    let isTile =
      edition.pictures[path] == nil && path.folder.folder.fileExtension == TilePyramid.suffix
      && tiled?.pyramid?.tiles.contains(tile) == true
    guard let picture = isTile ? tiled : edition.pictures[path] else {
      throw HTTPResponse(404, "There is no such picture.")
    }
    // A device must never keep a new map under an old edition's address.
    guard version?.hasPrefix(picture.hash.prefix(12)) != false else {
      throw HTTPResponse(409, "A newer edition has arrived.")
    }
    var response = HTTPResponse(file: try library.file(of: picture, tile: isTile ? tile : nil), type: "image/png")
    if version != nil { response.headers["Cache-Control"] = "private, max-age=31536000, immutable" }
    return response
  }

  private func post(_ path: String, _ request: HTTPRequest) throws -> HTTPResponse {
    // A form on another page cannot send these types.
    let type = request.header("Content-Type") ?? ""
    guard type.hasPrefix(path == "api/photos" ? "image/" : "application/json") else {
      throw HTTPResponse(415, "Send JSON, or an image to api/photos.")
    }
    switch path {
    case "api/marks":
      guard let json = try? JSON(parsing: request.body, file: "") else {
        throw HTTPResponse(400, "The body is not JSON.")
      }
      let entry = try MarkEntry(change: json)
      let isNew = ["kind", "place"].allSatisfy { json[$0] != .null }
      return HTTPResponse(
        json: try library.withBinder { binder in
          guard try isNew || binder.hasMark(entry.mark) else {
            throw HTTPResponse(404, "There is no such mark. A new one needs a kind and a place.")
          }
          try binder.record([entry.tied(toMapsOf: binder)])
          let (placed, history) = try binder.mark(entry.mark)
          guard history.contains(where: entry.isSameChange)
          else {
            throw HTTPResponse(409, "Another change already has that id. Give each change its own.")
          }
          return JSON(["mark": placed])
        })
    case "api/photos":
      guard Photos.name(for: request.body) != nil else {
        throw HTTPResponse(415, "It is not a JPEG, PNG, WebP or HEIC picture.")
      }
      return HTTPResponse(
        json: JSON(["photo": try library.withBinder { try $0.addPhoto(request.body, from: "the photo") }]))
    case "api/sync": return HTTPResponse(json: try library.sync().json)
    default: throw HTTPResponse(404, "There is no such route.")
    }
  }
}
