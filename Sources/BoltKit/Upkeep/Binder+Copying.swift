import BoltCore
import BoltSystem

extension Binder {
  /// A folder of sheets written inside the binder would become part of it.
  package func requireOutside(_ folder: String) throws {
    try Files.requireVacant(folder)
    guard !isLoneFile, Files.isInside(folder, root) else { return }
    throw BoltError(folder, "it lies inside the binder", "Name a new folder beside it.")
  }

  /// Settings, marks and whatever else lies among the sheets. Renders can be drawn again, and do not count.
  func filesBesideSheets() throws -> [String] {
    guard !isLoneFile else { return [] }
    let marks = Files.isFolder(marksFolder) ? try Files.walk(marksFolder).map { Listing.marksFolder / $0.path } : []
    return (listing.otherFiles + marks).filter {
      FileStatus(root / $0) != nil && !["thumbs.db", "desktop.ini"].contains($0.fileName.lowercased())
    }
  }

  /// With their dates, which tell a later edition how old its addresses are.
  func copy(_ paths: [String], to folder: String) throws {
    for path in paths {
      try Files.copy(root / path, to: folder / path)
      Files.copyDate(of: root / path, to: folder / path)
    }
  }

  /// The files that commands read: the sheets, the settings and the address points.
  package var inputFiles: [String] {
    (listing.sheets.map(\.path) + [Settings.fileName] + addressFiles).map { root / $0 }
      + [settings.addresses?.path].compactMap { $0 }
  }

  /// Those that hold the marks, the state of syncing and the trash.
  package var ownFolders: [String] { [marksFolder, root / SyncState.folder] }

  /// The address file that the settings name, by its path within the binder. Nil if it lies elsewhere.
  var addressPath: String? {
    settings.addresses.flatMap { $0.path.hasPrefix(root) ? String($0.path.dropFirst(root.count)).collapsed : nil }
  }

  /// That file with its companions: a shapefile has several, and a geodatabase is a folder.
  var addressFiles: [String] {
    guard let addressPath else { return [] }
    return listing.otherFiles.filter {
      $0.withoutExtension == addressPath.withoutExtension || $0.hasPrefix(addressPath + "/")
    }
  }

  /// Runs jobs of which none may fail.
  func runAll<Kind: Job>(_ jobs: [Kind], _ task: String, subject: (Kind) -> String) throws {
    var done = 0
    try workers.run(jobs) { index, result in
      _ = try result.mapError { $0.about(subject(jobs[index])) }.get()
      done += 1
      onProgress(Progress(task, done: done, total: jobs.count))
    }
  }
}
