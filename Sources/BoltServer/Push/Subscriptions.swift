import BoltBase
import BoltSystem
import Synchronization

/// The devices that have asked to be woken, and the server's key. They are kept beside its token.
final class Subscriptions: Sendable {
  struct Device: Codable, Equatable, Sendable {
    let endpoint: String
    /// In Base64 for URLs, as the browser gives them.
    let key: String, secret: String
    /// Of the token that let it in. A new token shuts it out.
    let tokenHash: String
    /// The ids of the water sources that it follows.
    var followed: [String]
    /// The keys of the news that it has had.
    var told: [String]
  }

  struct Stored: Codable, Equatable, Sendable {
    var format = Subscriptions.format
    let secretKey: String
    var devices: [Device] = []
  }

  private let path: String?
  private let stored = Mutex<Stored?>(nil)

  static let mostDevices = 1000
  private static let format = 1

  /// Without a folder, they last as long as the server.
  init(folder: String?) { path = folder.map { $0 / "push.json" } }

  /// The file is made only once it is needed.
  func change<Result: Sendable>(_ body: (inout Stored) throws -> Result) throws -> Result {
    try stored.withLock { stored in
      let before = try stored ?? read()
      var after = before ?? Stored(secretKey: P256Key.random().secret.base64URL)
      let result = try body(&after)
      if let path, after != before { try Files.write(JSON.encode(after), to: path) }
      stored = after
      return result
    }
  }

  func key() throws -> P256Key {
    guard let key = P256Key(secret: [UInt8](base64URL: try change { $0.secretKey })) else { throw damaged }
    return key
  }

  private var damaged: BoltError {
    BoltError(
      path ?? "", "it is damaged, or of a later release",
      "Remove it. Each device subscribes again when it is next opened.")
  }

  private func read() throws -> Stored? {
    guard let path, Files.exists(path) else { return nil }
    guard let found = try? JSON.decode(Stored.self, from: Files.read(path)), found.format <= Self.format else {
      throw damaged
    }
    return found
  }
}
