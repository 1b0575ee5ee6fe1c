import BoltCore
import BoltJobs
import BoltModel
import BoltSurvey
import BoltSystem

extension Exchange {
  /// A desktop client delivers files in any order. For this long after a new manifest is first seen, a sheet that
  /// is still as it was is taken to be on its way; after that, as put back on purpose.
  private static let deliverySeconds = Timestamp.day

  /// The remote's sheets, settings and published attachments, and what is wrong among them.
  func editionFiles(_ manifest: Manifest?) -> (files: [RemoteFile], problems: [String]) {
    let all = listing.values.filter { file in
      !sequence(first: file.path.folder, next: { $0.isEmpty ? nil : $0.folder }).contains(where: Listing.holdsNoSheets)
        && (file.path.fileExtension == "pdf" || file.path.lowercased() == Settings.fileName
          || manifest?.files[file.path] != nil)
    }.naturallySorted(by: \.path)
    let twins = Dictionary(grouping: all, by: \.path.caseless)
    var problems: [String] = []
    let files = all.filter { file in
      if let original = Sheet(name: "", file: file.path).originalOfConflict {
        problems.append(
          "\(file.path) is a conflicted copy on the remote and was not taken. It may be newer than \(original); keep the right one there."
        )
        return false
      }
      guard twins[file.path.caseless]?.count != 1, manifest?.files[file.path] == nil else { return true }
      problems.append(
        "\(file.path) was not taken: the remote has another name that differs only by case. Delete one there.")
      return false
    }
    return (files, problems)
  }

  /// The files that have to be looked at: new, changed there, or missing or damaged here.
  func doubtful(among files: [RemoteFile], manifest: Manifest?, local: Survey, force: Bool) throws -> (
    files: [RemoteFile], hashes: [String: String]
  ) {
    let hashes = try local.hashes(ofPaths: files.map(\.path))
    let isNewEdition = manifest?.edition != state.edition
    let doubtful = try files.filter { file in
      guard let seen = state.hash(of: file), let own = hashes[file.path], !force else { return true }
      if isNewEdition, manifest?.files[file.path] ?? seen != seen { return true }
      guard own != seen else { return false }
      return try !isWholeHere(file.path, in: local)
    }
    return (doubtful, hashes)
  }

  /// A file that was changed here and not there is kept while it is whole: someone may be preparing an edition.
  private func isWholeHere(_ path: String, in local: Survey) throws -> Bool {
    if let sheet = local.folder.listing.sheets.first(where: { $0.path == path }) {
      return try local.read([sheet])[0].facts.isWhole
    }
    return FileStatus(root / path)?.size ?? 0 > 0
      && (path.lowercased() != Settings.fileName || (try? Settings(file: root / path)) != nil)
  }

  /// Brings the sheets in line with the remote's, all at once or not at all.
  mutating func fetchEdition(into local: Survey, force: Bool) throws {
    let manifest = try state.currentManifest(on: remote, listing: listing)
    let (files, problems) = editionFiles(manifest)
    transfers.problems += problems
    guard listing[Manifest.underWay] == nil || force else {
      return transfers.problems.append(
        "A publish is under way or was cut short, so the sheets here were left as they are. Sync again when it has finished."
      )
    }
    let (doubtful, hashes) = try doubtful(among: files, manifest: manifest, local: local, force: force)
    let gone = state.files.keys.filter { listing[$0] == nil && Self.isEditionPath($0) }.sorted()
    let removals = gone.filter { Files.exists(root / $0) }
    let alike = Set(doubtful.filter { $0.matches(root / $0.path) == true }.map(\.path))
    let wanted = doubtful.filter { !alike.contains($0.path) }
    for file in doubtful where alike.contains(file.path) {
      state.files[file.path] = hashes[file.path].map { .init(token: file.token, hash: $0) }
    }
    guard !isDryRun else {
      (transfers.downloaded, transfers.removed) = (transfers.downloaded + wanted.map(\.path), removals)
      return
    }
    self = try withDownloads(wanted.map(\.path)) { staging in
      var next = self
      let (good, bad) = try check(wanted, in: staging, with: local, manifest: manifest, force: force)
      let isFirstCopy = local.folder.listing.sheets.isEmpty
      next.transfers.problems += bad.sorted { $0.key < $1.key }.map {
        "\($0) was not taken: \($1)." + (hashes[$0] == nil ? "" : " The copy here is kept.")
      }
      // A rename of case alone must not lose the old sheet to a bad new one.
      let removals = removals.filter { path in !bad.keys.contains { $0.caseless == path.caseless } }
      let installs = try good.keys.filter { path in
        guard good[path] != hashes[path] else { return removals.contains { $0.caseless == path.caseless } }
        return try force || good[path] != state.files[path]?.hash || !isWholeHere(path, in: local)
      }.sorted()
      if !force, !isFirstCopy, !(installs + removals).isEmpty,
        let reason = try reasonToWait(
          manifest, good: good, bad: Set(bad.keys), removals: removals, of: local.folder.listing.sheets.count)
      {
        next.transfers.problems.append(
          "\(reason), so the sheets here were left as they are. Sync again later, or take the remote as it is with --force."
        )
        return next
      }
      try Installer(root: root).install(installs, from: staging, removing: removals)
      for path in gone where !Files.exists(root / path) || installs.contains(where: { $0.caseless == path.caseless }) {
        next.state.files[path] = nil
      }
      for (path, hash) in good { next.state.files[path] = .init(token: listing[path]?.token ?? "", hash: hash) }
      let lacking = (manifest?.files.keys.filter { listing[$0] == nil } ?? []).naturallySorted
      if !lacking.isEmpty {
        let message = "The remote lacks \(lacking.listed()), which the last publish had."
        if isFirstCopy { next.transfers.problems.append(message) } else { next.transfers.notes.append(message) }
      }
      if bad.isEmpty { next.state.edition = manifest?.edition }
      (next.transfers.downloaded, next.transfers.removed) = (transfers.downloaded + installs, removals)
      return next
    }
  }

  static func isEditionPath(_ path: String) -> Bool {
    path != Manifest.fileName && !Listing.holdsNoSheets(path.parts("/")[0])
  }

  /// Each download must match the listing, and open whole.
  private func check(_ files: [RemoteFile], in staging: String, with local: Survey, manifest: Manifest?, force: Bool)
    throws -> (good: [String: String], bad: [String: String])
  {
    var good: [String: String] = [:]
    var bad: [String: String] = [:]
    for file in files {
      if file.matches(staging / file.path) == false {
        bad[file.path] = "it did not arrive as it was listed"
      } else if file.size >> 20 >= local.folder.settings.limits.pdfMegabytes {
        bad[file.path] = "it is past the limit of \(local.folder.settings.limits.pdfMegabytes) MB"
      } else {
        good[file.path] = try SHA256.hex(ofFile: staging / file.path)
      }
    }
    let sheets = files.filter { $0.path.fileExtension == "pdf" }.compactMap { file in
      good[file.path].map { HashedFile(hash: $0, source: SourceFile(staging / file.path), size: file.size) }
    }
    let facts = try local.facts(of: sheets)
    for (path, hash) in good {
      if let own = facts[hash], path.fileExtension == "pdf", !own.isWhole {
        bad[path] = own.fault
      }
      if facts[hash]?.isBlank == true, !force, hash != manifest?.files[path] { bad[path] = "it is blank" }
      if path.fileExtension != "pdf", !force, hash != manifest?.files[path],
        case let theirs = try Files.read(staging / path), case let ours = (try? Files.read(root / path)) ?? []
      {
        // Nothing in a text file shows where it ends, but a cut one is the start of the whole one.
        if theirs.isEmpty || (theirs.count < ours.count && ours.starts(with: theirs)) {
          bad[path] = "it seems cut short"
        }
      }
      guard path.lowercased() == Settings.fileName else { continue }
      do { _ = try Settings(text: String(utf8: Files.readText(staging / path)), path: path) } catch {
        bad[path] = BoltError(wrapping: error).cause
      }
    }
    return (good.filter { bad[$0.key] == nil }, bad)
  }

  private func reasonToWait(
    _ manifest: Manifest?, good: [String: String], bad: Set<String>, removals: [String], of sheetCount: Int
  ) throws -> String? {
    if let manifest, manifest.edition != state.edition,
      abs(Timestamp.now.seconds - state.manifestSeen.seconds) < Self.deliverySeconds
    {
      let late = manifest.files.filter { path, hash in
        let theirs = listing[path].flatMap { good[path] ?? state.hash(of: $0) }
        return state.files[path]?.hash != hash
          && (bad.contains(path) || theirs == nil || theirs == manifest.previous[path]
            || theirs == state.files[path]?.hash)
      }
      if !late.isEmpty { return "The new edition has not wholly arrived (\(late.keys.sorted().listed()))" }
    }
    let unexplained = removals.count { manifest?.files[$0] != nil || manifest == nil }
    if unexplained > 2, unexplained * 2 > sheetCount {
      return "The remote lacks \(unexplained) of the \(sheetCount) sheets"
    }
    // A publish that began during the download may have mixed two editions into it.
    let again = try remote.list() ?? [:]
    let latest = again[Manifest.fileName] == nil ? nil : try remote.manifest()
    let isSteady = latest == manifest && again[Manifest.underWay] == nil
    return isSteady ? nil : "A publish began during this sync"
  }
}
