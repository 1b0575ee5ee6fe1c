import BoltBase
import BoltJobs
import BoltLayout
import BoltStore
import BoltSystem

/// Downloaded files, sorted into those that may be installed and those that may not.
struct Delivery {
  /// Hashes by path, of all that came as they were listed. A withdrawn file is neither accepted nor refused.
  var arrived: [String: String] = [:]
  var accepted: [String: String] = [:]
  /// Causes by path.
  var refused: [String: String] = [:]
}

/// Each download must match the listing, and open whole. One that nobody published must also be what its name says.
struct DeliveryCheck {
  let staging: String
  let fetch: Fetch

  private var local: EditionLoader { fetch.local }
  private var root: String { local.folder.root }

  /// A sheet that is this like another is that one's map. Under a new name it may be a like building's plan, and has
  /// to be the very same.
  private static let anotherMap = 0.5, sameMapUnderNewName = 0.99

  func sort(_ files: [RemoteFile]) throws -> Delivery {
    var delivery = Delivery()
    var sheets: [HashedFile] = []
    for file in files {
      if let cause = faultInTransfer(of: file) {
        delivery.refused[file.path] = cause
        continue
      }
      let hashed = try HashedFile(staging / file.path)
      delivery.arrived[file.path] = hashed.hash
      if file.path.isPDF, hashed.hash != fetch.manifest?.withdrawn[file.path] { sheets.append(hashed) }
    }
    // Loading the sheets forgets what was read of other files, so that comes first.
    let hasSheetByHand = delivery.arrived.contains { $0.isPDF && isByHand($0, hash: $1) }
    let series = hasSheetByHand ? try local.load(.sheets).series : nil
    let info = try local.info(of: sheets)
    for (path, hash) in delivery.arrived where hash != fetch.manifest?.withdrawn[path] {
      if let cause = try faultInContent(of: path, hash: hash, info: info[hash], in: series) {
        delivery.refused[path] = cause
      } else {
        delivery.accepted[path] = hash
      }
    }
    try refuseShortTables(in: &delivery)
    return delivery
  }

  /// Whether a file differs from ours without anyone having published it or asked for it.
  private func isByHand(_ path: String, hash: String) -> Bool {
    !fetch.force
      && ![fetch.manifest?.files[path], fetch.manifest?.withdrawn[path], fetch.localHashes[path]].contains(hash)
  }

  private func faultInTransfer(of file: RemoteFile) -> String? {
    if file.matches(staging / file.path) == false { return "it did not arrive as it was listed" }
    let limit = local.folder.settings.limits.pdfMegabytes
    return file.size / .megabyte >= limit ? "it is past the limit of \(limit) MB" : nil
  }

  private func faultInContent(of path: String, hash: String, info: SheetInfo?, in series: MapSeries?) throws
    -> String?
  {
    if path.isSettingsFile, let cause = faultInSettings(at: path) { return cause }
    if path.isPDF, let cause = info?.fault { return cause }
    guard isByHand(path, hash: hash) else { return nil }
    if !path.isPDF, try seemsCutShort(path) { return "it seems cut short" }
    if info?.isBlank == true { return "it is blank" }
    if try isEarlierVersion(path, hash: hash) {
      return "it was replaced or removed before, and has not been published again"
    }
    guard let page = info?.pages.first, let series else { return nil }
    return mistakenMap(page, named: path, in: series)
  }

  private func faultInSettings(at path: String) -> String? {
    do {
      _ = try Settings(file: staging / path)
      return nil
    } catch {
      return BoltError(wrapping: error).cause
    }
  }

  /// Nothing in a text file shows where it ends, but a cut one is the start of the whole one.
  private func seemsCutShort(_ path: String) throws -> Bool {
    guard let size = FileStatus(staging / path)?.size, size > 0 else { return true }
    guard let own = FileStatus(root / path), size < own.size else { return false }
    let ours = try Descriptor(reading: root / path)
    var isStart = true
    try Descriptor(reading: staging / path).forEachChunk { isStart = isStart && ours.read(exactly: $0.count) == $0 }
    // A device's bolt.ini is the published one with its own lines after it.
    return isStart && !path.isSettingsFile
  }

  /// The manifest knows what was published, and the trash what a sync has replaced. Any of them is better than a damaged file.
  private func isEarlierVersion(_ path: String, hash: String) throws -> Bool {
    if fetch.manifest?.files[path] == nil, fetch.manifest?.hasSuperseded(hash) == true { return true }
    guard !fetch.isFirstCopy, try fetch.localHashes[path] == nil || fetch.isWholeHere(path) else { return false }
    if hash == fetch.manifest?.previous[path] || fetch.manifest?.hasSuperseded(hash) == true { return true }
    let size = FileStatus(staging / path)?.size
    return ((try? Files.names(in: root / Installer.trash)) ?? []).contains { folder in
      let old = root / Installer.trash / folder / path
      return FileStatus(old)?.size == size && (try? SHA256.hex(ofFile: old)) == hash
    }
  }

  private func mistakenMap(_ page: PageInfo, named path: String, in series: MapSeries) -> String? {
    let (ownSheets, overview) = (series.sheets, series.overview.map { series.sheets[$0].file })
    let namesake = ownSheets.first { $0.file.caseless == path.caseless }
    let ownLikeness = namesake?.firstPage?.likeness(to: page)
    let least = namesake == nil ? Self.sameMapUnderNewName : max(Self.anotherMap, ownLikeness ?? 0)
    // One that the remote no longer has may have been renamed there.
    let others = ownSheets.filter { $0.file != namesake?.file && fetch.localHashes[$0.file] != nil }
    if let other = others.first(where: { $0.firstPage?.likeness(to: page) ?? 0 > least }) {
      return "it shows the map of \(other.name)"
    }
    guard let own = namesake?.firstPage else { return nil }
    if path.caseless == overview?.caseless, page.links.isEmpty, !own.links.isEmpty {
      return "it has no links to open the cells"
    }
    let isElsewhere = page.georeference == nil ? own.showsSameMap(as: page) == false : ownLikeness == 0
    return own.georeference != nil && isElsewhere ? "it shows other ground than the sheet of that name" : nil
  }

  /// A publisher of release 1.2 or later has made this check itself.
  private func refuseShortTables(in delivery: inout Delivery) throws {
    let isVouchedFor = fetch.manifest?.lineage.size != nil
    let own = local.folder.tableFiles + [local.folder.settingsPath?.fileName].compactMap { $0 }
    let changed = delivery.accepted.filter { !$0.isPDF && $1 != fetch.localHashes[$0] }
    let doubted = changed.filter { own.contains($0) && !(isVouchedFor && $1 == fetch.manifest?.files[$0]) }.keys
    guard !fetch.force, !doubted.isEmpty, !local.folder.tableFiles.isEmpty else { return }
    let losses = try Scratch.withFolder(in: staging) { trial in
      for path in changed.keys { try Files.preserve(staging / path, as: trial / path) }
      for path in own where changed[path] == nil { try Files.preserve(root / path, as: trial / path) }
      return try EditionSize(of: BinderFolder(path: trial), on: local).tableLosses(
        since: EditionSize(of: local))
    }
    guard !losses.isEmpty else { return }
    for path in doubted {
      delivery.accepted[path] = nil
      delivery.refused[path] = "it would leave only \(losses.joined(separator: ", and "))"
    }
  }
}
