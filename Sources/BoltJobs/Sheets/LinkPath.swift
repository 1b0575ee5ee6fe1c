import BoltBase

/// Where a link's file name points, worked out from its text alone.
package enum LinkPath: Equatable, Sendable {
  /// Paths within the binder to try in order: as written, then with %XX and other escapes undone.
  case inside([String])
  /// Each holds the bare file name, which is what a repair needs.
  case absolute(String)
  case outside(String)
  /// A web page or mail address, which is not the binder's concern.
  case web

  /// Backslashes count as slashes, and `..` is worked out without looking at the disk. `folder` holds the linking sheet.
  package init(_ written: String, isURI: Bool, folder: String) {
    guard !Self.isWeb(written, isURI: isURI) else {
      self = .web
      return
    }
    let withoutScheme = Self.scheme(of: written) == "file" ? String(written.dropFirst("file:".count)) : written
    let path = withoutScheme.substituting("\\", "/")
    let withoutFragment = path.cut(at: "#")?.before ?? path
    let spellings = [path, path.percentDecoded, withoutFragment, withoutFragment.percentDecoded, path.trimmed].distinct
    let name = (spellings.last { $0.fileExtension == "pdf" && !$0.has("%") } ?? path).fileName
    let startsWithDrive = path.cut(at: ":").map { $0.before.fileName == $0.before } ?? false
    let climbsOut = [path, path.percentDecoded].contains { (folder / $0).collapsed == nil }
    if path.utf8.first == "/" || startsWithDrive {
      self = .absolute(name.parts(":").last ?? name)
    } else if climbsOut {
      self = .outside(name)
    } else {
      self = .inside(spellings.filter { $0.utf8.first != "/" }.compactMap { (folder / $0).collapsed })
    }
  }

  /// The paths within the binder that it may mean.
  package var candidates: [String] { if case .inside(let paths) = self { paths } else { [] } }

  private static func isWeb(_ written: String, isURI: Bool) -> Bool {
    if isURI, written.lowercased().hasPrefix("www.") { return true }
    guard let scheme = scheme(of: written), scheme != "file" else { return false }
    // In a file name, HD:Maps:B2.pdf is an old Mac's path.
    return isURI || written.has("://") || scheme == "mailto"
  }

  /// In lower case. A drive letter is not a scheme.
  package static func scheme(of text: String) -> String? {
    guard let head = text.cut(at: ":")?.before, head.utf8.count > 1, head.utf8.allSatisfy({ $0.isLetter || $0 == "-" })
    else { return nil }
    return head.lowercased()
  }
}
