import BoltBase
import BoltMarks
import BoltStore
import BoltSystem
import BoltViewModel

/// Wakes closed viewers for urgent alerts, and for the water sources that each follows.
final class Pusher: Sendable {
  struct Notice: Sendable {
    let key: String, mark: String
    let isForAll: Bool
    /// In seconds: how long a push service holds it for a device that is off.
    let life: Int64
    let message: [UInt8]

    /// In characters, so that a message stays within the 4,096 bytes that every service takes.
    private static let longestText = 500, longestHeading = 80

    init(_ item: NewsItem, isPrivate: Bool) {
      (key, mark, isForAll) = (item.key, item.mark.id, item.topic == .alert)
      life = max(0, min(Timestamp.day, item.mark.expiry.map { $0.seconds - Timestamp.now.seconds } ?? .max))
      func short(_ text: String, _ count: Int) -> JSON {
        .string(String(String.UnicodeScalarView(text.printable().unicodeScalars.prefix(count))))
      }
      // A notification shows on a locked screen.
      message =
        JSON(withoutNulls: [
          "heading": short(isPrivate ? "Bolt" : item.heading, Self.longestHeading), "key": .string(key),
          "mark": .string(mark),
          "text": short(isPrivate ? "Open the viewer to read it." : item.text, Self.longestText),
        ]).bytes
    }
  }

  private struct Delivery {
    let device: Subscriptions.Device, notice: Notice, origin: String
  }

  private let binder: LiveBinder
  private let credentials: Credentials
  private let subscriptions: Subscriptions

  /// In seconds.
  private static let pause = 0.25, pauseAfterFailure = 20.0, patience = 10
  private static let mostFollowed = 100
  /// The service has forgotten the device, or holds it for another server's key.
  private static let gone = [403, 404, 410]

  init(binder: LiveBinder, credentials: Credentials) {
    (self.binder, self.credentials) = (binder, credentials)
    subscriptions = Subscriptions(folder: credentials.folder)
  }

  /// What a browser needs to subscribe. Nil unless bolt.ini turns pushing on.
  var publicKey: String? {
    binder.currentEdition().push.contact == nil ? nil : try? subscriptions.key().publicKey.base64URL
  }

  /// The body of `POST /api/push`. One without keys ends its subscription.
  func subscribe(_ request: JSON) throws {
    let (settings, endpoint) = (binder.currentEdition().push, request["endpoint"].plainText)
    guard !request["keys"].isNull else {
      return try subscriptions.change { $0.devices.removeAll { $0.endpoint == endpoint } }
    }
    guard settings.contact != nil else { throw HTTPResponse(.conflict, "Pushing is not turned on in bolt.ini.") }
    guard settings.origin(of: endpoint) != nil else {
      throw HTTPResponse(.badRequest, "This browser's push service is none of the services under [push] in bolt.ini.")
    }
    let (key, secret) = (request["keys"]["p256dh"].plainText, request["keys"]["auth"].plainText)
    guard P256Key.random().sharedSecret(with: [UInt8](base64URL: key)) != nil, [UInt8](base64URL: secret).count == 16
    else {
      throw HTTPResponse(.badRequest, "keys must be as a browser gives them.")
    }
    let followed = request["followed"].items.compactMap(\.string).filter(MarkEntry.isID).suffix(Self.mostFollowed)
    // Its viewer is open now, and shows what is already there.
    let device = Subscriptions.Device(
      endpoint: endpoint, key: key, secret: secret, tokenHash: SHA256.hex(of: credentials.token),
      followed: Array(followed),
      told: try binder.notices().map(\.key))
    try subscriptions.change { stored in
      stored.devices.removeAll { $0.endpoint == endpoint }
      guard stored.devices.count < Subscriptions.mostDevices else {
        throw HTTPResponse(.conflict, "The limit of \(Subscriptions.mostDevices) devices is reached.")
      }
      stored.devices.append(device)
    }
  }

  /// Never returns. What could not be delivered is tried again for as long as it is news.
  func run(warning: (String) -> Void) {
    var (stamp, retry) = ("", Double.infinity)
    while true {
      Clock.sleep(seconds: Self.pause)
      let settings = binder.currentEdition().push
      guard let contact = settings.contact, binder.marksStamp != stamp || Clock.uptime >= retry else { continue }
      (stamp, retry) = (binder.marksStamp, .infinity)
      do { try deliver(settings, contact: contact) } catch {
        warning("\(BoltError(wrapping: error))")
        retry = Clock.uptime + Self.pauseAfterFailure
      }
    }
  }

  private func deliver(_ settings: PushSettings, contact: String) throws {
    let (notices, tokenHash) = (try binder.notices(), SHA256.hex(of: credentials.token))
    let devices = try subscriptions.change { stored in
      stored.devices.removeAll { $0.tokenHash != tokenHash }
      for index in stored.devices.indices {
        stored.devices[index].told.removeAll { key in !notices.contains { $0.key == key } }
      }
      return stored.devices
    }
    let due = devices.flatMap { device in
      notices.filter { ($0.isForAll || device.followed.contains($0.mark)) && !device.told.contains($0.key) }.compactMap
      { notice in
        settings.origin(of: device.endpoint).map { Delivery(device: device, notice: notice, origin: $0) }
      }
    }
    guard !due.isEmpty else { return }
    let answers = Array(zip(due, try post(due, contact: contact)))
    try subscriptions.change { stored in
      for (delivery, status) in answers {
        guard let index = stored.devices.firstIndex(where: { $0.endpoint == delivery.device.endpoint }) else {
          continue
        }
        if Self.gone.contains(status) {
          stored.devices.remove(at: index)
        } else if status / 100 == 2 {
          stored.devices[index].told.append(delivery.notice.key)
        }
      }
    }
    guard let (failed, status) = answers.first(where: { $1 / 100 != 2 && !Self.gone.contains($1) }) else { return }
    throw BoltError(
      failed.origin, status == 0 ? "the push service cannot be reached" : "the push service answered \(status)",
      "Bolt tries again.")
  }

  /// All at once, so that one slow service holds up no other. Returns each one's HTTP status, or 0 for no answer.
  private func post(_ deliveries: [Delivery], contact: String) throws -> [Int] {
    let key = try subscriptions.key()
    let output = try Scratch.withFolder { folder in
      let requests = try deliveries.enumerated().map { index, delivery in
        let (device, notice, file) = (delivery.device, delivery.notice, folder / String(index))
        let body = WebPush.encrypted(
          notice.message, for: [UInt8](base64URL: device.key), secret: [UInt8](base64URL: device.secret))
        try Files.write(body ?? [], to: file, durably: false)
        let headers = [
          "Authorization: " + WebPush.authorization(for: delivery.origin, contact: contact, key: key),
          "TTL: \(notice.life)",
          "Urgency: high", "Content-Encoding: aes128gcm", "Content-Type: application/octet-stream",
        ]
        let options =
          [
            ("url", device.endpoint), ("data-binary", "@" + file), ("output", "/dev/null"),
            ("max-time", String(Self.patience)),
            ("write-out", "\(index) %{http_code} "),
          ] + headers.map { ("header", $0) }
        return options.map { "\($0) = \($1.quotedForCurl)\n" }.joined()
      }
      try Files.write(Array(requests.joined(separator: "next\n").utf8), to: folder / "requests", durably: false)
      return try ChildProcess.run("curl", ["--disable", "--silent", "--parallel", "--config", folder / "requests"])
        .output
    }
    let numbers = String(utf8: output).words.compactMap { Int($0) }
    var statuses = deliveries.map { _ in 0 }
    for pair in stride(from: 0, to: numbers.count - 1, by: 2) where statuses.indices.contains(numbers[pair]) {
      statuses[numbers[pair]] = numbers[pair + 1]
    }
    return statuses
  }
}
