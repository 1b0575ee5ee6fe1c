import BoltBase

/// A [feed NAME] section of bolt.ini, or the same as flags. Its format is checked only when it is fetched, since a later
/// release may know more.
package struct FeedSettings: Sendable {
  package var name: String
  package var format = ""
  /// A web address or a path.
  package var source = ""
  package var minutes: Double?
  /// The binder's own codes, such as ORZ006, for alerts that name zones and draw no area.
  package var zones: [String] = []
  package var language = "en"
  /// The water source that a forecast is for.
  package var gauge: String?
  /// How a service may reach whoever polls it.
  package var contact: String?
  /// False for one that is given by flags, whose source may differ each time.
  package var isNamed = true

  static let keys = ["format", "source", "minutes", "zones", "language", "gauge", "contact"]

  package init(name: String) { self.name = name }

  package var isOnTheWeb: Bool { ["http://", "https://"].contains(where: source.lowercased().hasPrefix) }

  /// False if the entry's key is none that a feed has. `folder` is the binder's.
  mutating func read(_ entry: INIFile.Entry, in folder: String) throws -> Bool {
    switch entry.key {
    case "format": format = entry.value.lowercased()
    case "source":
      source = entry.value
      if !isOnTheWeb, !source.isEmpty, !source.hasPrefix("/") { source = folder / source.substituting("\\", "/") }
    // The National Weather Service asks for 30 seconds between requests.
    case "minutes": minutes = try entry.number(0.5...10_000)
    case "zones": zones = entry.list.flatMap(\.words)
    case "language": language = entry.value.lowercased()
    case "gauge": gauge = entry.value.nonEmpty
    case "contact": contact = entry.value.nonEmpty
    default: return false
    }
    return true
  }
}
