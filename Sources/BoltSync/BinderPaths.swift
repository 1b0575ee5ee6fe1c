import BoltStore

/// What a path within a binder is, by its name alone.
extension String {
  var isPDF: Bool { fileExtension == "pdf" }
  var isSettingsFile: Bool { lowercased() == Settings.fileName }

  /// Editions travel one way, from the office to the devices. Marks and pictures travel both ways.
  var belongsToEdition: Bool {
    self != PublishingFile.manifest && !hasPrefix(PublishingFile.claimPrefix) && !Listing.holdsNoSheets(parts("/")[0])
  }

  /// A file of the log, or a photo.
  var isMarkFile: Bool {
    if folder == Photos.folder { return Photos.isName(fileName) }
    return folder == Listing.marksFolder && fileExtension == MarkFile.fileExtension
  }
}

/// Whether a path stays inside the binder and out of Bolt's hidden state, on any system.
func isSafe(remotePath path: String) -> Bool {
  let longestName = 255
  let names = path.parts("/")
  let hasStraySlash = names.joined(separator: "/") != path
  guard !names.isEmpty, !hasStraySlash else { return false }
  guard !path.has("\\"), !path.unicodeScalars.contains(where: \.isControl) else { return false }
  return names.allSatisfy { $0.utf8.first != "." && $0.utf8.count <= longestName }
}

/// The files that a publish keeps on a remote, beside the edition.
enum PublishingFile {
  static let manifest = "bolt-manifest.json", claimPrefix = "bolt-claim-"
}

/// A connection string (`:webdav,pass=…:`) may hold a password.
func isRcloneName(_ location: String) -> Bool {
  guard let name = location.cut(at: ":")?.before else { return true }
  return !name.isEmpty && !name.has(",")
}
