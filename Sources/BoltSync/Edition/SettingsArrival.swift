import BoltBase
import BoltStore
import BoltSystem

/// What becomes of a device's bolt.ini when the remote's changes or goes. Whatever the device has set for itself stays.
struct SettingsArrival {
  /// The remote's text, if it was fetched.
  private(set) var published: String?
  private(set) var notes: [String] = []
  /// The device's file and its new text, unless that is simply the remote's.
  private var merged: (path: String, text: String, isChanged: Bool)?

  init(
    _ delivery: Delivery, in staging: String, installs: Set<String>, removals: [String], _ fetch: Fetch,
    state: SyncState
  ) throws {
    let arriving = delivery.accepted.keys.first(where: \.isSettingsFile)
    let text = try arriving.map { try Settings.text(ofFile: staging / $0) }
    published = text.map(Settings.asPublished)
    guard let ownPath = fetch.local.folder.settingsPath, (installs + removals).contains(where: \.isSettingsFile) else {
      return
    }
    let name = ownPath.fileName
    guard try fetch.isWholeHere(name) else {
      notes = ["\(name) could not be read here, and is now the remote's. The old one is in \(Installer.trash)."]
      return
    }
    let own = try Settings.text(ofFile: ownPath)
    let isAsPublished = try [state.files[name]?.hash, fetch.manifest?.previous[name]].contains(
      SHA256.hex(ofFile: ownPath))
    let base = isAsPublished ? Settings.asPublished(own) : state.publishedSettings ?? ""
    let settings = try DeviceSettings(own: own, base: base, published: text ?? "")
    guard settings.text != text ?? "" else { return }
    merged = (name, settings.text, settings.text != own)
    let overruled = settings.overruling.isEmpty ? "" : " The remote has changed \(settings.overruling.listed()) too."
    notes = ["\(name): this device's own settings are kept, at the end of the file.\(overruled)"]
  }

  func amend(installs: inout Set<String>, removals: inout [String], in staging: String) throws {
    guard let merged else { return }
    installs = installs.filter { !$0.isSettingsFile }
    removals.removeAll(where: \.isSettingsFile)
    guard merged.isChanged else { return }
    try Files.write(merged.text, to: staging / merged.path)
    installs.insert(merged.path)
  }
}
