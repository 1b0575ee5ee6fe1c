import BoltCore

/// A link with what it opens.
package struct ResolvedLink: Sendable {
  package enum Outcome: Sendable, Equatable {
    case opens
    /// Opens only where letter case is ignored.
    case wrongCase
    case missingFile, missingPage, absolute, outside
    /// A script, a web page, or a file that is no sheet.
    case elsewhere
  }

  package let sheet: Int, page: Int
  /// Its `targetPage` is filled in from a named destination.
  package fileprivate(set) var link: Link
  package var outcome = Outcome.elsewhere
  /// The sheet it opens, or was evidently meant to.
  package var meant: Int?

  /// The sheet it opens as it stands.
  package var target: Int? { outcome == .opens || outcome == .wrongCase ? meant : nil }
  /// The name of the file it asks for, without folder or extension.
  package var wantedName: String? { link.written?.percentDecoded.substituting("\\", "/").fileName.withoutExtension }
}

struct LinkResolver {
  private let sheets: [Sheet], otherFiles: Set<String>
  private var exact: [String: Int] = [:], caseless: [String: Int] = [:], byName: [String: [Int]] = [:]

  init(sheets: [Sheet], otherFiles: [String]) {
    (self.sheets, self.otherFiles) = (sheets, Set(otherFiles.map { $0.lowercased() }))
    for (index, sheet) in sheets.enumerated().reversed() {
      exact[sheet.file] = index
      caseless[sheet.file.lowercased()] = index
      byName[sheet.file.fileName.lowercased(), default: []].append(index)
    }
  }

  func resolveAll() -> [ResolvedLink] {
    sheets.enumerated().flatMap { index, sheet in
      sheet.facts.pages.enumerated().flatMap { page, facts in
        facts.links.map { link in
          var resolved = ResolvedLink(sheet: index, page: page + 1, link: link)
          (resolved.outcome, resolved.meant) = resolve(link, on: index)
          findDestination(of: &resolved)
          return resolved
        }
      }
    }
  }

  /// Only the file that a link opens can tell which page a name stands for.
  private func findDestination(of resolved: inout ResolvedLink) {
    guard let name = resolved.link.destination, let pages = resolved.meant.map({ sheets[$0].facts.pages }) else {
      return
    }
    resolved.link.targetPage = pages.firstIndex { $0.destinations.contains(name) }.map { $0 + 1 }
    // In a file of one page, every viewer lands on the right one all the same.
    if resolved.link.targetPage == nil, pages.count > 1, resolved.target != nil { resolved.outcome = .missingPage }
  }

  private func resolve(_ link: Link, on sheet: Int) -> (ResolvedLink.Outcome, Int?) {
    switch link.action {
    case .goto: return link.targetPage == nil ? (.missingPage, nil) : (.opens, sheet)
    case .javascript, .other: return (.elsewhere, nil)
    case .launch, .gotor, .uri: break
    }
    guard let written = link.written, !written.isEmpty else {
      return (link.action == .uri ? .elsewhere : .missingFile, nil)
    }
    switch LinkPath(written, isURI: link.action == .uri, folder: sheets[sheet].file.folder) {
    case .web: return (.elsewhere, nil)
    case .absolute(let name): return (.absolute, onlySheet(named: name))
    case .outside(let name): return (.outside, onlySheet(named: name))
    case .inside(let paths):
      if let found = paths.lazy.compactMap({ exact[$0] }).first {
        let pages = sheets[found].facts.pages.count
        return (pages > 0 && !(1...pages).contains(link.targetPage ?? 1) ? .missingPage : .opens, found)
      }
      if let found = paths.lazy.compactMap({ caseless[$0.lowercased()] }).first { return (.wrongCase, found) }
      if paths.contains(where: { otherFiles.contains($0.lowercased()) }) { return (.elsewhere, nil) }
      return (
        .missingFile,
        paths.lazy.compactMap { onlySheet(named: $0.fileName) ?? onlySheet(named: $0.fileName + ".pdf") }.first
      )
    }
  }

  private func onlySheet(named name: String) -> Int? {
    byName[name.lowercased()].flatMap { $0.count == 1 ? $0[0] : nil }
  }
}
