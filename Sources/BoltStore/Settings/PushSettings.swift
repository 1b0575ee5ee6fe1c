import BoltBase

/// The [push] section of bolt.ini.
package struct PushSettings: Sendable {
  /// Whom a push service may write to about this server. Without it, nothing is pushed.
  package private(set) var contact: String?
  /// Each is a host with its subdomains, or a whole origin. These are the browsers' own.
  private var services = ["fcm.googleapis.com", "push.apple.com", "push.services.mozilla.com", "notify.windows.com"]

  static let keys = ["contact", "services"]

  /// False if the entry's key is none that the section has.
  mutating func read(_ entry: INIFile.Entry) throws -> Bool {
    switch entry.key {
    case "contact":
      let address = entry.value.hasPrefix("mailto:") ? String(entry.value.dropFirst("mailto:".count)) : entry.value
      guard address.isEmpty || (address.parts("@").count == 2 && address.words.count == 1) else {
        throw entry.invalid("an email address")
      }
      contact = address.nonEmpty.map { "mailto:" + $0 }
    case "services": services = entry.list.map { $0.lowercased() }
    default: return false
    }
    return true
  }

  /// The origin of an address that a device gives, if the server may post to it. Any other could be a machine in the station.
  package func origin(of endpoint: String) -> String? {
    let parts = endpoint.split(separator: "/", maxSplits: 3, omittingEmptySubsequences: false).map(String.init)
    let isPlain = endpoint.utf8.allSatisfy { $0.isLetter || $0.isDigit || "-._~:/?=&%+".utf8.contains($0) }
    guard isPlain, parts.count == 4, parts[1].isEmpty else { return nil }
    let (host, origin) = (parts[2].lowercased(), parts[..<3].joined(separator: "/").lowercased())
    let isName = host.utf8.allSatisfy { $0.isLetter || $0.isDigit || $0 == "." || $0 == "-" }
    let isListed = services.contains {
      $0 == origin || (parts[0] == "https:" && isName && ("." + host).hasSuffix("." + $0))
    }
    return isListed ? origin : nil
  }
}
