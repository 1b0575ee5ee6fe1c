import BoltBase
import BoltStore
import BoltSystem

/// Marks and photos travel both ways. A file takes the place of another only if it is in better condition.
extension Exchange {

  private func condition(of path: String, in folder: String) -> MarkFile.Condition {
    guard let bytes = try? Files.read(folder / path, mostMegabytes: MarkFile.mostMegabytes) else { return .broken }
    if path.fileExtension == MarkFile.fileExtension { return MarkFile(bytes, named: path.fileName).condition }
    return Photos.name(for: bytes) == path.fileName ? .intact : .broken
  }

  // MARK: Sending

  /// Sends the files that the remote lacks, and again any that has come to harm there. No other is touched.
  mutating func sendMarks(verifying: Bool = false) throws {
    let own = ownMarks
    let suspects = own.compactMap { listing[$0] }.filter { mayBeHarmed($0, verifying: verifying) }
    let harmed = try worseOnRemote(among: suspects.map(\.path))
    let due = own.filter { path in
      listing[path] == nil ? condition(of: path, in: root) > .broken : harmed.contains(path)
    }
    // Photos first, so that no mark arrives before its picture.
    try upload(due.filter { $0.folder == Photos.folder })
    try upload(due.filter { $0.folder != Photos.folder })
    for path in own where listing[path] != nil { noteListed(path) }
    for path in due { noteSent(path) }
  }

  /// A token vouches for a file only once the file has been checked under it, since harm may come on the way up.
  private func mayBeHarmed(_ file: RemoteFile, verifying: Bool) -> Bool {
    guard verifying || !state.isUnchanged(file) else { return false }
    return file.matches(root / file.path) != true
  }

  private func worseOnRemote(among paths: [String]) throws -> [String] {
    guard !paths.isEmpty else { return [] }
    return try withCopies(of: paths) { copies in
      paths.filter { condition(of: $0, in: copies) < condition(of: $0, in: root) }
    }
  }

  // MARK: Fetching

  /// `doubted` are files here that are known not to be as they were written.
  mutating func fetchMarks(doubted: Set<String>) throws {
    let candidates = listing.values.filter { $0.path.isMarkFile && mayBeBetter($0, doubted: doubted) }
    let wanted = candidates.map(\.path).sorted()
    guard !isDryRun, !wanted.isEmpty else {
      transfers.downloaded += wanted
      return
    }
    let trash = root / Installer.newTrashFolder()
    let taken = try withDownloads(wanted) { staging in try takeBetter(among: wanted, from: staging, trash: trash) }
    for path in taken { noteListed(path) }
    transfers.downloaded += taken
    for path in taken where Files.exists(trash / path) {
      transfers.notes.append(
        "\(path) was not as it was written, and is now the remote's. The copy that was here is in \(trash).")
    }
    for path in wanted where condition(of: path, in: root) < .intact {
      transfers.notes.append(
        "\(path) is not whole on the remote. If that lasts, run `bolt sync --force` on a device that has it.")
    }
  }

  private func mayBeBetter(_ file: RemoteFile, doubted: Set<String>) -> Bool {
    guard let own = FileStatus(root / file.path) else { return true }
    guard own.size != file.size || doubted.contains(file.path) else { return false }
    return condition(of: file.path, in: root) < .intact && file.matches(root / file.path) != true
  }

  /// Returns the paths that it took.
  private func takeBetter(among paths: [String], from staging: String, trash: String) throws -> [String] {
    let better = paths.filter { condition(of: $0, in: staging) > condition(of: $0, in: root) }
    for path in better {
      // Someone may have edited it on purpose.
      if Files.exists(root / path) { try Files.preserve(root / path, as: trash / path) }
      try Descriptor(reading: staging / path).flush()
      try Files.move(staging / path, to: root / path)
    }
    return better
  }
}

extension Exchange {
  /// The latest stay in view, since harm to a file is likeliest on its first way.
  private static let keptInView = 100

  /// Settles the files that are here, and had the same size on the remote when the exchange began.
  mutating func settleMarks() {
    let listed = listing.values.filter(\.path.isMarkFile)
    guard listed.count + state.settled.keys.count > BinderFolder.longLog else { return }
    let logs = listed.filter { $0.path.folder == Listing.marksFolder }.sorted { $0.path < $1.path }
    let older = logs.dropLast(Self.keptInView) + listed.filter { $0.path.folder != Listing.marksFolder }
    let paths = older.filter { FileStatus(root / $0.path)?.size == $0.size }.map(\.path)
    state.settled.add(paths)
    for path in paths { state.files[path] = nil }
  }
}
