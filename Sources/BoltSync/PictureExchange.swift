import BoltCore
import BoltRenderer
import BoltSurvey
import BoltSystem

/// Pictures travel both ways, so that each is drawn on one device only.
extension Exchange {
  private struct Picture {
    let path: String, page: Int, sheetHash: String

    /// What the state notes of a good copy. One that an earlier renderer drew does not match, and is replaced.
    var origin: String { "\(sheetHash)+\(RenderKey.revision)" }
  }

  /// The sheet that each picture here or there would show, by its path within a binder.
  private func pictures(of survey: Survey, under folder: String) throws -> [Picture] {
    try zip(survey.folder.listing.sheets, survey.hashes(of: survey.folder.listing.sheets)).flatMap {
      sheet, hash -> [Picture] in
      // A picture of a sheet that differs from the remote's is of no use there, nor is theirs here.
      guard let hash = try? hash.get(), state.files[sheet.path]?.hash == hash else { return [] }
      let paths = (1...).lazy.map {
        Picture(path: Listing.rendersFolder / sheet.picture(ofPage: $0), page: $0, sheetHash: hash)
      }
      return Array(paths.prefix { listing[$0.path] != nil || Files.exists(folder / $0.path) })
    }
  }

  /// A PNG counts only if it is whole and its key names the sheet's hash. `folder` holds the local Renders.
  mutating func exchangePictures(of survey: Survey, under folder: String, fetching: Bool) throws {
    func isRight(_ text: String?, _ picture: Picture) -> Bool {
      text.flatMap(RenderKey.init).map {
        $0.sourceHash == picture.sheetHash && $0.page == picture.page && !$0.isPartial
      }
        == true
    }
    var unknown: [Picture] = []
    var due: [Picture] = []
    for picture in try pictures(of: survey, under: folder) {
      let local = folder / picture.path
      let theirs = listing[picture.path]
      let seen = theirs.flatMap(state.hash)
      let wasOfAnotherSheet = state.files[picture.path].map { $0.hash != picture.origin } == true
      if let theirs, isRight(PNG.claimedKey(of: local), picture),
        seen == picture.origin ? FileStatus(local)?.size == theirs.size : theirs.matches(local) ?? !wasOfAnotherSheet
      {
        state.files[picture.path] = .init(token: theirs.token, hash: picture.origin)
        continue
      }
      let isHere = isRight(PNG.key(ofWhole: local), picture)
      if theirs != nil, fetching, seen == nil || (seen == picture.origin && !isHere) {
        unknown.append(picture)
      } else if isHere, seen != picture.origin {
        due.append(picture)
      }
    }
    if !isDryRun, !unknown.isEmpty {
      let results = try withDownloads(unknown.map(\.path)) { staging in
        try unknown.map { picture in
          let isGood = isRight(PNG.key(ofWhole: staging / picture.path), picture)
          let isHere = isRight(PNG.key(ofWhole: folder / picture.path), picture)
          if isGood, !isHere { try Files.move(staging / picture.path, to: folder / picture.path) }
          return (isGood: isGood, isHere: isHere)
        }
      }
      for (picture, result) in zip(unknown, results) {
        state.files[picture.path] = .init(
          token: listing[picture.path]?.token ?? "", hash: result.isGood ? picture.origin : "")
        if result.isGood, !result.isHere {
          transfers.downloaded.append(picture.path)
        } else if result.isHere, !result.isGood {
          due.append(picture)
        }
      }
    }
    try upload(due.map(\.path), from: folder)
    for picture in due { state.files[picture.path] = .init(token: "", hash: picture.origin) }
  }
}
