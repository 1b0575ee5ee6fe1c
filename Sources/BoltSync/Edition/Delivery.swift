import BoltCore
import BoltJobs
import BoltModel
import BoltSurvey
import BoltSystem

/// Downloaded files, sorted into those that may be installed and those that may not.
struct Delivery {
  /// Hashes by path.
  var accepted: [String: String] = [:]
  /// Causes by path.
  var refused: [String: String] = [:]
}

/// Each download must match the listing, and open whole.
struct DeliveryCheck {
  let staging: String
  let local: Survey
  let manifest: Manifest?
  let force: Bool

  func sort(_ files: [RemoteFile]) throws -> Delivery {
    var delivery = Delivery()
    var arrived: [String: String] = [:]
    var sheets: [HashedFile] = []
    for file in files {
      if let cause = faultInTransfer(of: file) {
        delivery.refused[file.path] = cause
        continue
      }
      let hash = try SHA256.hex(ofFile: staging / file.path)
      arrived[file.path] = hash
      guard file.path.isPDF else { continue }
      sheets.append(HashedFile(hash: hash, source: SourceFile(staging / file.path), size: file.size))
    }
    let facts = try local.facts(of: sheets)
    for (path, hash) in arrived {
      if let cause = try faultInContent(of: path, hash: hash, facts: facts[hash]) {
        delivery.refused[path] = cause
      } else {
        delivery.accepted[path] = hash
      }
    }
    return delivery
  }

  private func faultInTransfer(of file: RemoteFile) -> String? {
    if file.matches(staging / file.path) == false { return "it did not arrive as it was listed" }
    let limit = local.folder.settings.limits.pdfMegabytes
    return file.size / .megabyte >= limit ? "it is past the limit of \(limit) MB" : nil
  }

  private func faultInContent(of path: String, hash: String, facts: SheetFacts?) throws -> String? {
    if path.isSettingsFile, let cause = faultInSettings(at: path) { return cause }
    if path.isPDF, let cause = facts?.fault { return cause }
    // The rest only looks like an accident, and is none if someone published it or asks for it.
    guard !force, hash != manifest?.files[path] else { return nil }
    if !path.isPDF, try seemsCutShort(path) { return "it seems cut short" }
    return facts?.isBlank == true ? "it is blank" : nil
  }

  private func faultInSettings(at path: String) -> String? {
    do {
      _ = try Settings(text: String(utf8: Files.readText(staging / path)), path: path)
      return nil
    } catch {
      return BoltError(wrapping: error).cause
    }
  }

  /// Nothing in a text file shows where it ends, but a cut one is the start of the whole one.
  private func seemsCutShort(_ path: String) throws -> Bool {
    let theirs = try Files.read(staging / path)
    let ours = (try? Files.read(local.folder.root / path)) ?? []
    return theirs.isEmpty || (theirs.count < ours.count && ours.starts(with: theirs))
  }
}
