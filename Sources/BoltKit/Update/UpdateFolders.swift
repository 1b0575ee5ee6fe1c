import BoltBase
import BoltStore
import BoltSystem

/// Where an update reads and writes.
enum UpdateFolders {
  static func archive(beside root: String) -> String {
    let isPlainName = ![".", ".."].contains(root.fileName)
    return (isPlainName ? root.folder / root.fileName : Files.resolved(root)) + "-Archive"
  }

  /// By the local time, so that the archive lists in order.
  static func vacantStem(in archive: String) -> String {
    let time = Timestamp.now.local.substituting(" ", "-").substituting(":", "")
    let taken = (try? Files.names(in: archive)) ?? []
    let names = (1...).lazy.map { $0 == 1 ? time : "\(time)-\($0)" }
    return archive / (names.first { !taken.contains($0) && !taken.contains($0 + "-report.html") } ?? time)
  }

  static func requireApart(export: BinderFolder?, root: String, archive: String) throws {
    guard !Files.exists(root) || Files.isFolder(root) else {
      throw BoltError(root, "it is not a folder", "Name the export first, and the binder's folder last.")
    }
    let isInExport = { (path: String) in export.map { !$0.isLoneFile && Files.isInside(path, $0.root) } ?? false }
    guard export.map({ Files.isInside($0.location, root) }) != true, !isInExport(root) else {
      throw BoltError(root, "the export and the binder lie one inside the other", "Keep them as two separate folders.")
    }
    guard !Files.isInside(archive, root), !isInExport(archive) else {
      throw BoltError(archive, "the archive would lie inside the binder or the export", "Name another with --archive.")
    }
  }

  /// An export has neither links nor marks, so the two are told apart before the export's own files are replaced.
  static func requireRightOrder(export: Binder, last: Binder?) throws {
    func isInUse(_ binder: Binder) -> Bool {
      !binder.folder.isLoneFile && binder.folder.ownFolders.contains(where: Files.exists)
    }
    func hasLinks(_ binder: Binder) throws -> Bool {
      try binder.load(.sheets).series.links.contains { $0.target != nil }
    }
    guard let last, !last.sheetNames.isEmpty, !isInUse(last), try !hasLinks(last),
      try isInUse(export) || hasLinks(export)
    else { return }
    throw BoltError(
      last.folder.root, "it looks like a raw export, and \(export.folder.location) like a binder",
      "Name the export first, and the binder last.")
  }
}
