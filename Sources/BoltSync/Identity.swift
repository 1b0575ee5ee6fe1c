import BoltBase
import BoltStore
import BoltSystem

/// Whether the two sides are one binder. Marks hold codes, so this is settled before anything is sent or taken.
extension Exchange {
  /// Of the sheets that both sides name, so many are compared.
  private static let sampleSize = 5

  func requireSameBinder(as local: EditionLoader) throws {
    guard try !isSameBinder(as: local) else { return }
    let cause = manifest == nil ? "nothing shows that it holds this binder" : "it holds another binder"
    throw BoltError(
      remote.name, "\(cause), so nothing was sent or taken",
      "Check its name. To work with that binder, sync it into a new folder. To publish this one, name an empty folder.")
  }

  private func isSameBinder(as local: EditionLoader) throws -> Bool {
    let theirMarks = listing.keys.filter(\.isMarkFile)
    let hasSettledMarks = !state.settled.keys.isEmpty
    let isRemoteVacant = manifest == nil && theirMarks.isEmpty && !listing.keys.contains(where: \.isPDF)
    let isCopyVacant = state.held == nil && ownMarks.isEmpty && local.folder.listing.sheets.isEmpty
    if !hasSettledMarks, isRemoteVacant || isCopyVacant { return true }
    if let manifest {
      let known = Set(state.history)
      if manifest.lineage.history.contains(where: known.contains) { return true }
    } else if listing.values.contains(where: { $0.path.isPDF && state.isUnchanged($0) }) {
      return true
    } else if state.attempted != nil, isPublishUnderWay, theirMarks.isEmpty {
      return true
    }
    // No two files of the log have one name, unless one is a copy of the other.
    let sharesMarks = hasSettledMarks || ownMarks.contains { $0.folder == Listing.marksFolder && listing[$0] != nil }
    let haveWholeHistories = state.held?.follows != nil && manifest?.lineage.follows != nil
    guard sharesMarks || !haveWholeHistories else { return false }
    return try showsSameMaps(as: local) ?? sharesMarks
  }

  /// Nil if nothing tells.
  private func showsSameMaps(as local: EditionLoader) throws -> Bool? {
    let own = local.folder.listing.sheets
    let shared = own.filter { listing[$0.path] != nil }
    guard !shared.isEmpty, shared.count * 2 >= min(own.count, listing.keys.count(where: \.isPDF)) else { return nil }
    let sample = try local.read(
      stride(from: 0, to: shared.count, by: 1 + shared.count / (Self.sampleSize + 1)).map { shared[$0] })
    let unlike = sample.filter { ![manifest?.files[$0.file], manifest?.previous[$0.file]].contains($0.hash) }
    let verdicts = try withCopies(of: unlike.map(\.file)) { copies in
      let files = try unlike.filter { Files.exists(copies / $0.file) }.map { ($0, try HashedFile(copies / $0.file)) }
      let info = try local.info(of: files.map(\.1))
      return files.compactMap { sheet, copy in
        info[copy.hash]?.pages.first.flatMap { sheet.firstPage?.showsSameMap(as: $0) }
      }
    }
    let (sameCount, otherCount) = (sample.count - unlike.count + verdicts.count { $0 }, verdicts.count { !$0 })
    return sameCount == otherCount ? nil : sameCount > otherCount
  }
}
