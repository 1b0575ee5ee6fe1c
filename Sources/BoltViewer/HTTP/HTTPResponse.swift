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
    case serverError = 500
  }

  private struct Failure: Encodable { let error: String }

  var status = Status.ok
  var headers: [String: String]
  var body: [UInt8]
  /// Sent in place of `body`.
  var file: String?

  init(_ body: [UInt8], type: String) {
    self.body = body
    headers = ["Content-Type": type]
  }

  /// A client that already has the answer of this `tag` is not sent it again.
  init(json: [UInt8], tag: String? = nil) {
    self.init(json, type: "application/json")
    headers["ETag"] = tag.map { "\"\($0)\"" }
  }

  init(answer: some Encodable) throws { self.init(json: try JSON.answer(answer)) }

  init(file: String, type: String) {
    self.init([], type: type)
    self.file = file
  }

  init(_ status: Status, _ message: String) {
    self.init(json: (try? JSON.answer(Failure(error: message))) ?? [])
    self.status = status
  }
}
