import BoltCore
import BoltModel
import BoltSystem
import CMicroHTTPD
import Glibc

struct HTTPRequest {
  /// The path is percent-decoded.
  let method: String, path: String
  var body: [UInt8] = []
  fileprivate let connection: OpaquePointer?

  func header(_ name: String) -> String? { value(.HEADER_KIND, name) }
  func cookie(_ name: String) -> String? { value(.COOKIE_KIND, name) }
  /// Nil if it is missing or empty.
  func query(_ name: String) -> String? { value(.GET_ARGUMENT_KIND, name).flatMap { $0.isEmpty ? nil : $0 } }

  private func value(_ kind: MHD_ValueKind, _ name: String) -> String? {
    MHD_lookup_connection_value(connection, kind, name).map { String(cString: $0) }
  }
}

struct HTTPResponse: Error {
  var status: UInt32 = 200
  var headers: [String: String] = [:]
  var body: [UInt8] = []
  /// Sent in place of `body`.
  var file: String?

  init(_ body: [UInt8], type: String) { (self.body, headers) = (body, ["Content-Type": type]) }
  init(json: JSON) {
    self.init(JSON.object(JSON(["version": 1]).members + json.members).bytes, type: "application/json")
  }

  init(file: String, type: String) {
    self.init([], type: type)
    self.file = file
  }

  init(_ status: UInt32, _ message: String) {
    self.init(json: JSON(["error": message]))
    self.status = status
  }
}

protocol HTTPResponder: Sendable {
  /// Looks at a request before its body is read. Nil lets it go on.
  func refusal(of request: HTTPRequest) -> HTTPResponse?
  func response(to request: HTTPRequest) -> HTTPResponse
  var mostBodyBytes: Int { get }
  var standardHeaders: [String: String] { get }
}

/// libmicrohttpd with a thread for each connection, so that drawing one sheet holds up nobody else.
final class HTTPServer {
  let port: Int
  private var daemon: OpaquePointer?
  private let context: Context
  /// The library keeps pointers to these.
  private let certificate: UnsafeMutablePointer<CChar>?, key: UnsafeMutablePointer<CChar>?

  fileprivate final class Context {
    let responder: any HTTPResponder
    init(_ responder: any HTTPResponder) { self.responder = responder }
  }

  /// Port 0 takes any free one.
  init(address: String, port: Int, tls: (certificate: String, key: String)?, responder: any HTTPResponder) throws {
    let listening: Int32
    (listening, self.port) = try Self.listen(on: address, port: port)
    (context, certificate, key) = (
      Context(responder), tls.flatMap { strdup($0.certificate) }, tls.flatMap { strdup($0.key) }
    )
    Environment.allowManyOpenFiles()
    daemon = bolt_start_daemon(
      listening, 1000, 60, certificate, key, handle, finish, Unmanaged.passUnretained(context).toOpaque())
    guard daemon != nil else {
      throw tls == nil
        ? BoltError(address, "the server cannot start")
        : BoltError(
          "--cert and --key", "they are not a matching certificate and key",
          "Give both as PEM files, the key without a passphrase.")
    }
  }

  deinit {
    MHD_stop_daemon(daemon)
    free(certificate)
    free(key)
  }

  private static func listen(on address: String, port: Int) throws -> (socket: Int32, port: Int) {
    var hints = addrinfo()
    var found: UnsafeMutablePointer<addrinfo>?
    var yes: Int32 = 1
    (hints.ai_flags, hints.ai_socktype) = (AI_NUMERICHOST, Int32(SOCK_STREAM.rawValue))
    guard getaddrinfo(address, String(port), &hints, &found) == 0, let info = found?.pointee else {
      throw BoltError(
        address, "it is not an IP address",
        "Use 127.0.0.1, 0.0.0.0 for every network, or one of this machine's addresses.")
    }
    defer { freeaddrinfo(found) }
    let listening = socket(info.ai_family, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    setsockopt(listening, SOL_SOCKET, SO_REUSEADDR, &yes, 4)
    var length = info.ai_addrlen
    guard bind(listening, info.ai_addr, length) == 0, Glibc.listen(listening, 512) == 0,
      getsockname(listening, info.ai_addr, &length) == 0
    else {
      let error =
        errno == EADDRINUSE
        ? BoltError("port \(port)", "another program is using it", "Choose another with --port.")
        : BoltError.system("\(address) port \(port)", "listen")
      close(listening)
      throw error
    }
    // The port lies at the same offset in IPv4 and IPv6 addresses.
    return (listening, Int(UInt16(bigEndian: UnsafeRawPointer(info.ai_addr).load(fromByteOffset: 2, as: UInt16.self))))
  }
}

/// A request while its body arrives.
private final class Upload { var body: [UInt8] = [] }

private let handle: MHD_AccessHandlerCallback = { context, connection, url, method, _, data, size, slot in
  guard let context, let url, let method, let size, let slot else { return .NO }
  let responder = Unmanaged<HTTPServer.Context>.fromOpaque(context).takeUnretainedValue().responder
  var request = HTTPRequest(method: String(cString: method), path: String(cString: url), connection: connection)
  guard let upload = slot.pointee.map({ Unmanaged<Upload>.fromOpaque($0).takeUnretainedValue() }) else {
    let isTooLarge = request.header("Content-Length").map { Int($0) ?? .max } ?? 0 > responder.mostBodyBytes
    if let refusal = responder.refusal(of: request)
      ?? (isTooLarge
        ? HTTPResponse(413, "The request is larger than the limit of \(responder.mostBodyBytes >> 10) KB.") : nil)
    {
      return send(refusal, on: connection, adding: responder.standardHeaders)
    }
    slot.pointee = Unmanaged.passRetained(Upload()).toOpaque()
    return .YES
  }
  guard size.pointee == 0 else {
    // A chunked body gives no length ahead, and no answer can be sent in the middle of one.
    guard upload.body.count + size.pointee <= responder.mostBodyBytes else { return .NO }
    upload.body += UnsafeRawBufferPointer(start: data, count: size.pointee)
    size.pointee = 0
    return .YES
  }
  request.body = upload.body
  return send(responder.response(to: request), on: connection, adding: responder.standardHeaders)
}

private let finish: MHD_RequestCompletedCallback = { _, _, slot, _ in
  if let upload = slot?.pointee { Unmanaged<Upload>.fromOpaque(upload).release() }
  slot?.pointee = nil
}

private func send(_ response: HTTPResponse, on connection: OpaquePointer?, adding standard: [String: String])
  -> MHD_Result
{
  let reply: OpaquePointer?
  if let path = response.file {
    guard case let file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW), file >= 0 else {
      return send(HTTPResponse(404, "There is no such file."), on: connection, adding: standard)
    }
    reply = MHD_create_response_from_fd64(UInt64(max(0, lseek(file, 0, SEEK_END))), file)
  } else {
    reply = response.body.withUnsafeBytes {
      MHD_create_response_from_buffer($0.count, UnsafeMutableRawPointer(mutating: $0.baseAddress), .RESPMEM_MUST_COPY)
    }
  }
  defer { MHD_destroy_response(reply) }
  for (name, value) in standard.merging(response.headers, uniquingKeysWith: { _, own in own }) {
    MHD_add_response_header(reply, name, value)
  }
  return MHD_queue_response(connection, response.status, reply)
}
