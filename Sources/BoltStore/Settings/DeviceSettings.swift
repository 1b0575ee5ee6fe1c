import BoltBase

/// A newly published bolt.ini, with whatever a device has set, changed or deleted for itself.
package struct DeviceSettings {
  package private(set) var text: String
  /// The device's settings that stand although the published ones have changed too.
  package private(set) var overruling: [String] = []

  /// `base` is the published text that the device's `own` started from.
  package init(own: String, base: String, published: String) throws {
    let (ownFile, publishedFile) = (
      try INIFile(own, path: Settings.fileName), try INIFile(published, path: Settings.fileName)
    )
    let (here, before, there) = (
      ownFile.values, try INIFile(base, path: Settings.fileName).values, publishedFile.values
    )
    func isOwn(_ entry: INIFile.Entry) -> Bool {
      here[entry.identity] != before[entry.identity] && here[entry.identity] != there[entry.identity]
    }
    let (kept, replaced) = (ownFile.entries.filter(isOwn), publishedFile.entries.filter(isOwn))
    text = published
    guard !(kept + replaced).isEmpty else { return }
    overruling = replaced.filter { there[$0.identity] != before[$0.identity] }.map(\.title).distinct
    var lines = published.lines
    for entry in replaced { lines[entry.position] = "# Not on this device: " + entry.line }
    if !kept.isEmpty { lines += ["# This device's own"] + INIFile.lines(of: kept) + [""] }
    text = lines.joined(separator: "\n")
  }
}
