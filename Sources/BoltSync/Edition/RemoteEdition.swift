import BoltLayout
import BoltStore

/// The remote's sheets, settings and published attachments.
struct RemoteEdition {
  /// In natural order.
  private(set) var files: [RemoteFile] = []
  /// Why others are left out.
  private(set) var problems: [String] = []

  init(listing: [String: RemoteFile], manifest: Manifest?) {
    func isPublished(_ path: String) -> Bool { manifest?.files[path] != nil }
    func counts(_ path: String) -> Bool {
      guard !path.enclosingFolders.contains(where: Listing.holdsNoSheets) else { return false }
      return path.isPDF || path.isSettingsFile || isPublished(path)
    }
    let candidates = listing.values.filter { counts($0.path) }.naturallySorted(by: \.path)
    let spellings = candidates.map(\.path.caseless).tally
    for file in candidates {
      let path = file.path
      if let original = Sheet(name: "", file: path).originalOfConflict {
        problems.append(
          "\(path) is a conflicted copy on the remote and was not taken. "
            + "It may be newer than \(original); keep the right one there.")
      } else if spellings[path.caseless] != 1, !isPublished(path) {
        problems.append(
          "\(path) was not taken: the remote has another name that differs only by case. Delete one there.")
      } else {
        files.append(file)
        if !file.twins.isEmpty {
          problems.append("\(path) is on the remote twice, in two encodings of its accents. Publish again to keep one.")
        }
      }
    }
  }
}
