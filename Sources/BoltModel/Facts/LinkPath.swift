import BoltCore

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
    let scheme = Self.scheme(of: written)
    if let scheme, scheme != "file", isURI || written.has("://") || scheme == "mailto" {
      self = .web
      return
    }
    if isURI, written.lowercased().hasPrefix("www.") {
      self = .web
      return
    }
    let path = (scheme == "file" ? String(written.dropFirst(5)) : written).substituting("\\", "/")
    let withoutFragment = path.cut(at: "#")?.before ?? path
    let spellings = [path, path.percentDecoded, withoutFragment, withoutFragment.percentDecoded, path.trimmed].distinct
    let name = (spellings.last { $0.fileExtension == "pdf" && !$0.has("%") } ?? path).fileName
    if path.utf8.first == "/" || path.cut(at: ":").map({ $0.before.fileName == $0.before }) == true {
      self = .absolute(name.parts(":").last ?? name)
    } else {
      let paths = spellings.compactMap { $0.utf8.first == "/" ? nil : (folder / $0).collapsed }
      self =
        (folder / path).collapsed == nil || (folder / path.percentDecoded).collapsed == nil
        ? .outside(name) : .inside(paths)
    }
  }

  /// In lower case. A drive letter is not a scheme.
  package static func scheme(of text: String) -> String? {
    guard let head = text.cut(at: ":")?.before, head.utf8.count > 1, head.utf8.allSatisfy({ $0.isLetter || $0 == "-" })
    else { return nil }
    return head.lowercased()
  }
}
