import BoltSystem

struct HTTPResponse: Error {
  enum Status: UInt32 {
    case ok = 200
    case notModified = 304
    case badRequest = 400
    case unauthorized = 401
    case forbidden = 403
    case notFound = 404
    case methodNotAllowed = 405
    case conflict = 409
    case tooLarge = 413
    case unsupportedType = 415
    case tooMany = 429
    case serverError = 500
    case unavailable = 503
  }

  private struct Failure: Encodable { let error: String }

  var status = Status.ok
  var headers: [String: String]
  var body: [UInt8]
  /// Sent in place of `body`.
  var file: String?

  /// A client that already has the answer of this `tag` is not sent it again.
  init(_ body: [UInt8], type: String, tag: String? = nil) {
    self.body = body
    headers = ["Content-Type": type]
    headers["ETag"] = tag.map { "\"\($0)\"" }
  }

  init(json: [UInt8], tag: String? = nil) { self.init(json, type: "application/json", tag: tag) }

  init(answer: some Encodable) throws { self.init(json: try JSON.answer(answer)) }

  init(file: String, type: String) {
    self.init([], type: type)
    self.file = file
  }

  /// Why it refuses, in words.
  var message: String { (try? JSON(parsing: body))?["error"].plainText ?? "" }

  init(_ status: Status, _ message: String) {
    self.init(json: (try? JSON.answer(Failure(error: message))) ?? [])
    self.status = status
  }

  /// Pictures are compressed already, and a short answer gains nothing.
  mutating func compress() {
    guard body.count > .kilobyte, headers["Content-Type"]?.hasPrefix("image/") == false, let smaller = body.gzipped
    else { return }
    body = smaller
    headers["Content-Encoding"] = "gzip"
    headers["Vary"] = "Accept-Encoding"
  }
}
