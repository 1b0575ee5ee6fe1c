import BoltBase
import BoltLayout
import BoltStore
import BoltSystem

extension Settings {
  static func asPublished(_ text: String) -> String { withoutKeys(text) ?? text }
}

extension BinderFolder {
  /// What is published in place of bolt.ini, if that has to differ.
  func settingsWithoutKeys() throws -> (path: String, text: String)? {
    try settingsPath.flatMap { path in Settings.withoutKeys(try Settings.text(ofFile: path)).map { (path.fileName, $0) }
    }
  }
}

extension EditionLoader {
  /// The hash that this binder's files would be published under.
  var editionAsPublished: String? { (try? publishedFiles()).map(Manifest.edition) }

  /// Of these files as they would be published.
  func publishedHashes(ofPaths paths: [String]) throws -> [String: String] {
    var hashes = try hashes(ofPaths: paths)
    if let (path, text) = try folder.settingsWithoutKeys(), hashes[path] != nil { hashes[path] = SHA256.hex(of: text) }
    return hashes
  }

  /// Hashes by path: the sheets, bolt.ini, the placements, the tables that lie in the binder, and whatever links open.
  func publishedFiles() throws -> [String: String] {
    let series = try load(.sheets).series
    let supporting = Set(folder.tableFiles + [Placements.fileName])
    let targets = series.links.compactMap { $0.link.path(from: series.sheets[$0.sheet].file.folder) }
    let linked = Set(targets.flatMap(\.candidates).map(\.caseless))
    func isAttachment(_ path: String) -> Bool {
      // What a link opens must be in the binder, not a symbolic link's way out of it.
      linked.contains(path.caseless) && FileStatus(folder.root / path, followingLinks: false)?.isFile == true
    }
    let others = folder.listing.otherFiles.filter { $0.isSettingsFile || supporting.contains($0) || isAttachment($0) }
    let paths = folder.listing.sheets.map(\.path) + others
    if let odd = paths.first(where: { !isSafe(remotePath: $0) }) {
      throw BoltError(
        folder.root / odd, "its name cannot travel to other systems",
        "Rename it without backslashes or control characters.")
    }
    return try publishedHashes(ofPaths: paths)
  }
}
