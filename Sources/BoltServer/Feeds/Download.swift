import BoltBase
import BoltStore
import BoltSystem

/// Fetches one feed, from a file or through curl. The limits of time and size hold for all its pages together.
struct Download {
  private let feed: FeedSettings
  private let limits: Limits
  private let deadline: Double
  private var bytesLeft: Int
  private var linkCount = 0

  private static let mostRequests = 50, mostLinks = 200
  /// An empty object takes three bytes in a file and hundreds in memory, so the limit on size is not enough.
  private static let mostValues = 1_000_000
  /// curl's exit statuses.
  private static let timedOut = 28, tooLarge = 63

  init(_ feed: FeedSettings, limits: Limits) {
    self.feed = feed
    self.limits = limits
    deadline = Clock.uptime + Double(limits.feedSeconds)
    bytesLeft = min(limits.feedMegabytes, 2000) * .megabyte
  }

  private static let xmlTypes = "application/cap+xml, application/xml, */*"

  mutating func xml() throws -> XML {
    try XML.document(feed.isOnTheWeb ? fetch(feed.source, accepting: Self.xmlTypes) : read())
  }

  /// A message that an index links to, perhaps by a relative address.
  mutating func xml(linked link: String) throws -> XML {
    guard feed.isOnTheWeb else {
      throw BoltError(
        "", "it only links to an alert, and a file's links are not followed",
        "Give the list's web address as the source.")
    }
    linkCount += 1
    guard linkCount <= Self.mostLinks else {
      throw BoltError("", "it links to more than \(Self.mostLinks) alerts", "Ask for a smaller area.")
    }
    return try XML.document(fetch(Self.resolve(link, against: feed.source), accepting: Self.xmlTypes))
  }

  static func resolve(_ link: String, against source: String) -> String {
    guard !link.prefix(while: { $0 != "/" && $0 != "?" }).contains(":") else { return link }
    let parts = source.prefix { $0 != "?" && $0 != "#" }.split(separator: "/", omittingEmptySubsequences: false)
    let keptCount = link.hasPrefix("//") ? 1 : link.hasPrefix("/") ? 3 : max(3, parts.count - 1)
    return parts.prefix(keptCount).joined(separator: "/") + (link.hasPrefix("/") ? "" : "/") + link
  }

  /// The water service's first version ends in June 2027, and its second gives the same readings.
  static func current(_ address: String) -> String {
    address.replacing("://api.waterdata.usgs.gov/ogcapi/v0/", with: "://api.waterdata.usgs.gov/ogcapi/v1/")
  }

  /// `next` gives the address of the page after one. A file has only its first.
  mutating func jsonPages(next: (JSON) -> String? = { _ in nil }) throws -> [JSON] {
    guard feed.isOnTheWeb else { return [try Self.json(read().asUTF8)] }
    var pages: [JSON] = []
    var address: String? = Self.current(feed.source)
    while let current = address {
      guard pages.count < Self.mostRequests else {
        throw BoltError(
          "", "it has more than \(Self.mostRequests) pages", "Ask for fewer places, a shorter time, or a larger limit.")
      }
      let page = try Self.json(fetch(current, accepting: "application/geo+json, application/json"))
      pages.append(page)
      // The weather service names a next page even after its last.
      address = page["features"].items.isEmpty ? nil : next(page)
    }
    return pages
  }

  private static func json(_ bytes: [UInt8]) throws -> JSON {
    guard bytes.count(where: { $0 == "," || $0 == "{" || $0 == "[" }) <= mostValues else {
      throw BoltError("", "it has more than \(mostValues) values", "Ask for fewer places, or a shorter time.")
    }
    do { return try JSON(parsing: bytes) } catch {
      throw BoltError("", "it is " + BoltError(wrapping: error).cause, "Check the source and its format.")
    }
  }

  private var overLimit: BoltError {
    BoltError("", "it is larger than the limit of \(limits.feedMegabytes) MB", Limits.remedy("feed_megabytes"))
  }

  private func read() throws -> [UInt8] {
    guard let status = FileStatus(feed.source), status.isFile else {
      throw BoltError("", "there is no such file", "Give a file, or an address that starts with https://.")
    }
    guard status.size <= bytesLeft else { throw overLimit }
    return try Files.read(feed.source, mostMegabytes: .max)
  }

  /// What a server names is followed only on the source's own host, or a feed could send Bolt anywhere in the station.
  private mutating func fetch(_ address: String, accepting types: String, redirects: Int = 0) throws -> [UInt8] {
    guard Self.isOnSameHost(address, as: feed.source), redirects <= 5 else {
      throw BoltError("", "it leads on to \(Self.withoutSecrets(address))", "If that is right, give it as the source.")
    }
    guard Environment.hasProgram("curl") else { throw BoltError("", "curl is not installed", "Install Debian's curl.") }
    let seconds = max(0.1, deadline - Clock.uptime)
    let agent = "bolt-maps" + (feed.contact.map { " (\($0.printable()))" } ?? "")
    let outcome = try Scratch.withFolder { folder in
      // Any user of this machine can read a command line, and the address may hold a key.
      try Files.write(Array("url = \(address.quotedForCurl)\n".utf8), to: folder / "address", durably: false)
      return try ChildProcess.run(
        "curl",
        [
          "--disable", "--silent", "--show-error", "--globoff", "--compressed", "--proto", "=http,https", "--max-time",
          seconds.fixed(1), "--max-filesize", String(max(1, bytesLeft)), "--user-agent", agent, "--header",
          "Accept: " + types, "--write-out", "%{stderr}\n%{http_code} %{redirect_url}", "--config", folder / "address",
        ], seconds: seconds + 2, mostBytes: bytesLeft)
    }
    bytesLeft -= outcome.output.count
    try requireWhole(outcome)
    let answer = outcome.errors.lines.last?.words ?? []
    if answer.count > 1 { return try fetch(answer[1], accepting: types, redirects: redirects + 1) }
    guard answer == ["200"] else {
      let isThrottled = answer == ["429"]
      throw BoltError(
        "", "the server answered \(answer.joined())",
        isThrottled ? "Ask less often, or add the service's key to the address." : "Check the address.")
    }
    return outcome.output
  }

  private func requireWhole(_ outcome: ChildProcess.Outcome) throws {
    if bytesLeft < 0 || outcome.ending == .exited(Self.tooLarge) { throw overLimit }
    if outcome.ending == .exited(Self.timedOut) {
      throw BoltError("", "it took longer than the limit of \(limits.feedSeconds) s", Limits.remedy("feed_seconds"))
    }
    guard outcome.succeeded else {
      throw BoltError("", "it could not be fetched (\(outcome.errors.lines[0]))", "Check the address and the network.")
    }
  }

  /// Plain HTTP may lead on to HTTPS, and never the other way.
  static func isOnSameHost(_ address: String, as source: String) -> Bool {
    func origin(_ text: String) -> [String] {
      Array(String(text.prefix { $0 != "?" && $0 != "#" }).lowercased().parts("/").prefix(2))
    }
    let (own, other) = (origin(source), origin(address))
    return other == own || (other.count == 2 && other == ["https:"] + own.dropFirst())
  }

  /// Without its query and password, either of which may be a key.
  static func withoutSecrets(_ address: String) -> String {
    var parts = String(address.prefix { $0 != "?" }).split(separator: "/", omittingEmptySubsequences: false).map(
      String.init)
    if parts.count > 2 { parts[2] = parts[2].parts("@").last ?? "" }
    return parts.joined(separator: "/")
  }
}

extension String {
  /// As a value in curl's file of options.
  var quotedForCurl: String { "\"" + printable().substituting("\\", "\\\\").substituting("\"", "\\\"") + "\"" }
}
