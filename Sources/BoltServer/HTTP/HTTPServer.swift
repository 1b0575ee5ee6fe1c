import BoltBase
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

  private static let mostConnections = 1000, idleSeconds: UInt32 = 60
  /// Room for those that are being closed.
  private static let spareConnections = 1000
  /// Connections that may wait to be accepted.
  private static let backlog: Int32 = 512

  fileprivate final class Context {
    let responder: any HTTPResponder
    let connections = Connections(most: mostConnections)
    init(_ responder: any HTTPResponder) { self.responder = responder }
  }

  /// Port 0 takes any free one.
  init(address: String, port: Int, tls: (certificate: String, key: String)?, responder: any HTTPResponder) throws {
    let listening = try Self.listen(on: address, port: port)
    self.port = listening.port
    context = Context(responder)
    certificate = tls.flatMap { strdup($0.certificate) }
    key = tls.flatMap { strdup($0.key) }
    Environment.allowManyOpenFiles()
    daemon = bolt_start_daemon(
      listening.socket, UInt32(Self.mostConnections + Self.spareConnections), Self.idleSeconds, certificate, key,
      handle, finish, track,
      Unmanaged.passUnretained(context).toOpaque())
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
    hints.ai_flags = AI_NUMERICHOST
    hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
    guard getaddrinfo(address, String(port), &hints, &found) == 0, let info = found?.pointee else {
      throw BoltError(
        address, "it is not an IP address",
        "Use 127.0.0.1, 0.0.0.0 for every network, or one of this machine's addresses.")
    }
    defer { freeaddrinfo(found) }
    let listening = socket(info.ai_family, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    setsockopt(listening, SOL_SOCKET, SO_REUSEADDR, &yes, socklen_t(MemoryLayout<Int32>.size))
    var length = info.ai_addrlen
    guard bind(listening, info.ai_addr, length) == 0, Glibc.listen(listening, backlog) == 0,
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
    let bound = UnsafeRawPointer(info.ai_addr).load(as: sockaddr_in.self)
    return (listening, Int(UInt16(bigEndian: bound.sin_port)))
  }
}

/// A request while its body arrives.
private final class Upload { var body: [UInt8] = [] }

private let handle: MHD_AccessHandlerCallback = { context, connection, url, method, _, data, size, slot in
  guard let context, let url, let method, let size, let slot else { return .NO }
  let server = Unmanaged<HTTPServer.Context>.fromOpaque(context).takeUnretainedValue()
  let (responder, socket) = (server.responder, bolt_socket_of(connection))
  var request = HTTPRequest(method: String(cString: method), path: String(cString: url), connection: connection)
  guard let upload = slot.pointee.map({ Unmanaged<Upload>.fromOpaque($0).takeUnretainedValue() }) else {
    if let refusal = responder.refusal(of: request) ?? refusal(ofSizeOf: request, most: responder.mostBodyBytes) {
      return send(refusal, on: connection, adding: responder.standardHeaders)
    }
    server.connections.note(.admitted, of: socket)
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
  server.connections.note(.beingAnswered, of: socket)
  defer { server.connections.note(.admitted, of: socket) }
  return send(responder.response(to: request), on: connection, adding: responder.standardHeaders)
}

private func refusal(ofSizeOf request: HTTPRequest, most: Int) -> HTTPResponse? {
  guard let length = request.header("Content-Length"), Int(length) ?? .max > most else { return nil }
  return HTTPResponse(.tooLarge, "The request is larger than the limit of \(most / .kilobyte) KB.")
}

private let finish: MHD_RequestCompletedCallback = { _, _, slot, _ in
  if let upload = slot?.pointee { Unmanaged<Upload>.fromOpaque(upload).release() }
  slot?.pointee = nil
}

private let track: MHD_NotifyConnectionCallback = { context, connection, _, event in
  guard let context else { return }
  let connections = Unmanaged<HTTPServer.Context>.fromOpaque(context).takeUnretainedValue().connections
  let socket = bolt_socket_of(connection)
  if event == .CONNECTION_NOTIFY_STARTED { connections.add(socket) } else { connections.remove(socket) }
}

private func send(_ response: HTTPResponse, on connection: OpaquePointer?, adding standard: [String: String])
  -> MHD_Result
{
  let reply: OpaquePointer?
  if let path = response.file {
    guard case let file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW), file >= 0 else {
      return send(HTTPResponse(.notFound, "There is no such file."), on: connection, adding: standard)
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
  return MHD_queue_response(connection, response.status.rawValue, reply)
}
