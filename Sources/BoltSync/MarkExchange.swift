import BoltCore
import BoltMarks
import BoltSurvey
import BoltSystem

/// Marks and photos travel both ways. A file takes the place of another only if it is in better condition.
extension Exchange {
  static func isMarkFile(_ path: String) -> Bool {
    (path.folder == Listing.marksFolder && path.fileExtension == MarkFile.fileExtension)
      || (path.folder == Photos.folder && Photos.isName(path.fileName))
  }

  static func markFiles(in root: String) throws -> [String] {
    guard Files.isFolder(root / Listing.marksFolder) else { return [] }
    return try Files.walk(root / Listing.marksFolder).map { Listing.marksFolder / $0.path }
      .filter { isMarkFile($0) && isSafe(remotePath: $0) }
  }

  private static func condition(of file: String) -> MarkFile.Condition {
    guard let bytes = try? Files.read(file) else { return .broken }
    guard file.fileExtension == MarkFile.fileExtension else {
      return Photos.name(for: bytes) == file.fileName ? .intact : .broken
    }
    return MarkFile(bytes, named: file.fileName).condition
  }

  /// Sends the files that the remote lacks, and again any that has come to harm there. No other is touched.
  mutating func sendMarks(verifying: Bool = false) throws {
    let own = try Self.markFiles(in: root)
    let suspect = own.compactMap { listing[$0] }.filter { file in
      let token = state.files[file.path]?.token ?? ""
      guard token != file.token || verifying else { return false }
      return file.matches(root / file.path).map { !$0 } ?? (verifying || !token.isEmpty)
    }.map(\.path)
    let harmed = try suspect.isEmpty ? [] : worseOnRemote(among: suspect)
    let due = own.filter { listing[$0] == nil ? Self.condition(of: root / $0) > .broken : harmed.contains($0) }
    // Photos first, so that no mark arrives before its picture.
    for part in [due.filter { $0.folder == Photos.folder }, due.filter { $0.folder != Photos.folder }] {
      try upload(part)
    }
    for path in own where listing[path] != nil || due.contains(path) {
      state.files[path] = .init(token: due.contains(path) ? "" : listing[path]?.token ?? "", hash: "")
    }
  }

  private func worseOnRemote(among paths: [String]) throws -> [String] {
    try Scratch.withFolder { folder in
      try remote.download(paths, into: folder)
      return paths.filter { Self.condition(of: folder / $0) < Self.condition(of: root / $0) }
    }
  }

  /// `doubted` are files here that are known not to be as they were written.
  mutating func fetchMarks(doubted: Set<String>) throws {
    let wanted = listing.values.filter { file in
      guard Self.isMarkFile(file.path) else { return false }
      guard let own = FileStatus(root / file.path) else { return true }
      guard own.size != file.size || doubted.contains(file.path) else { return false }
      return Self.condition(of: root / file.path) < .intact && file.matches(root / file.path) != true
    }.map(\.path).sorted()
    guard !isDryRun, !wanted.isEmpty else {
      transfers.downloaded += wanted
      return
    }
    let trash = Installer.newTrashFolder()
    let taken = try withDownloads(wanted) { staging in
      try wanted.filter { path in
        guard Self.condition(of: staging / path) > Self.condition(of: root / path) else { return false }
        // Someone may have edited it on purpose.
        if Files.exists(root / path) { try Files.preserve(root / path, as: root / trash / path) }
        try Descriptor(reading: staging / path).flush()
        try Files.move(staging / path, to: root / path)
        return true
      }
    }
    for path in taken { state.files[path] = .init(token: listing[path]?.token ?? "", hash: "") }
    transfers.downloaded += taken
    transfers.notes += taken.filter { Files.exists(root / trash / $0) }.map {
      "\($0) was not as it was written, and is now the remote's. The copy that was here is in \(root / trash)."
    }
    transfers.notes += wanted.filter { Self.condition(of: root / $0) < .intact }.map {
      "\($0) is not whole on the remote. If that lasts, run `bolt sync --force` on a device that has it."
    }
  }
}
