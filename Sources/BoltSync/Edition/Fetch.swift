import BoltBase
import BoltStore
import BoltSystem

/// The binder here as a fetch found it, and the edition that it is to become.
struct Fetch {
  let local: EditionLoader
  let manifest: Manifest?
  let force: Bool
  /// The remote's edition is not yet wholly here.
  let isNewEdition: Bool
  /// Nothing shows whether the remote's sheets or these came first.
  let isOrderUnknown: Bool
  /// Of the files here that the remote has too.
  let localHashes: [String: String]

  var sheetCount: Int { local.folder.listing.sheets.count }
  var isFirstCopy: Bool { sheetCount == 0 }

  /// A file that was changed here and not there is kept while it is whole: someone may be preparing an edition.
  func isWholeHere(_ path: String) throws -> Bool {
    let root = local.folder.root
    if let sheet = local.folder.listing.sheets.first(where: { $0.path == path }) {
      return try local.read([sheet])[0].info.isWhole
    }
    guard let status = FileStatus(root / path), status.size > 0 else { return false }
    return !path.isSettingsFile || (try? Settings(file: root / path)) != nil
  }
}
