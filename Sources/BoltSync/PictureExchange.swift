import BoltBase
import BoltGraphics
import BoltStore
import BoltSystem

/// The PNG of one page, which may exist here, on the remote, or both.
private struct Picture {
  /// Within a binder.
  let path: String
  let page: Int
  let sheetHash: String

  /// What the state notes of a good copy. One that an earlier renderer drew does not match, and is replaced.
  var origin: String { "\(sheetHash)+\(RenderKey.revision)" }

  /// Reads the whole file.
  func isGood(in folder: String) -> Bool { isNamed(by: PNG.key(ofWhole: folder / path)) }

  /// Reads only the file's head.
  func seemsGood(in folder: String) -> Bool { isNamed(by: PNG.claimedKey(of: folder / path)) }

  private func isNamed(by text: String?) -> Bool {
    guard let key = text.flatMap(RenderKey.init) else { return false }
    return key.sourceHash == sheetHash && key.page == page && !key.isPartial
  }
}

/// Pictures travel both ways, so that each is drawn on one device only.
extension Exchange {
  /// A PNG counts only if it is whole and its key names the sheet's hash. `folder` holds the local Renders.
  mutating func exchangePictures(of loader: EditionLoader, under folder: String, fetching: Bool) throws {
    var wanted: [Picture] = []
    var due: [Picture] = []
    for picture in try pictures(of: loader, under: folder) {
      if isSameOnBothSides(picture, under: folder) {
        noteListed(picture.path, hash: picture.origin)
        continue
      }
      let theirs = listing[picture.path]
      let theirOrigin = theirs.flatMap(state.hash)
      let isUnexaminedThere = theirs != nil && theirOrigin == nil
      let isGoodThere = theirOrigin == picture.origin
      let isGoodHere = picture.isGood(in: folder)
      if fetching, isUnexaminedThere || (isGoodThere && !isGoodHere) {
        wanted.append(picture)
      } else if isGoodHere, !isGoodThere {
        due.append(picture)
      }
    }
    if !isDryRun, !wanted.isEmpty { due += try fetch(wanted, into: folder) }
    try upload(due.map(\.path), from: folder)
    for picture in due { noteSent(picture.path, hash: picture.origin) }
  }

  /// Each sheet's pictures, up to the first page that neither side has one of.
  private func pictures(of loader: EditionLoader, under folder: String) throws -> [Picture] {
    let sheets = loader.folder.listing.sheets
    var pictures: [Picture] = []
    for (sheet, hash) in zip(sheets, try loader.hashes(of: sheets)) {
      // A picture of a sheet that differs from the remote's is of no use there, nor is theirs here.
      guard let hash = try? hash.get(), state.files[sheet.path]?.hash == hash else { continue }
      for page in 1... {
        let path = Listing.rendersFolder / sheet.picture(ofPage: page)
        guard listing[path] != nil || Files.exists(folder / path) else { break }
        pictures.append(Picture(path: path, page: page, sheetHash: hash))
      }
    }
    return pictures
  }

  /// As far as can be told without a download.
  private func isSameOnBothSides(_ picture: Picture, under folder: String) -> Bool {
    guard let theirs = listing[picture.path], picture.seemsGood(in: folder) else { return false }
    let local = folder / picture.path
    if state.hash(of: theirs) == picture.origin { return FileStatus(local)?.size == theirs.size }
    if let isSame = theirs.matches(local) { return isSame }
    let lastOrigin = state.files[picture.path]?.hash
    return lastOrigin == nil || lastOrigin == picture.origin
  }

  /// Takes those that are good only there, and returns those that turn out to be good only here.
  private mutating func fetch(_ pictures: [Picture], into folder: String) throws -> [Picture] {
    let outcomes = try withDownloads(pictures.map(\.path)) { staging in
      try pictures.map { picture in
        let isGoodThere = picture.isGood(in: staging)
        let wasGoodHere = picture.isGood(in: folder)
        if isGoodThere, !wasGoodHere { try Files.move(staging / picture.path, to: folder / picture.path) }
        return (picture, isGoodThere, wasGoodHere)
      }
    }
    var due: [Picture] = []
    for (picture, isGoodThere, wasGoodHere) in outcomes {
      noteListed(picture.path, hash: isGoodThere ? picture.origin : "")
      if isGoodThere, !wasGoodHere { transfers.downloaded.append(picture.path) }
      if wasGoodHere, !isGoodThere { due.append(picture) }
    }
    return due
  }
}
