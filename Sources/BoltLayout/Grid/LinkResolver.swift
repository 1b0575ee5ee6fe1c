import BoltJobs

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

  /// The sheet and page that it lies on.
  package let sheet: Int
  package let page: Int
  /// Its `targetPage` is filled in from a named destination.
  package fileprivate(set) var link: Link
  package var outcome = Outcome.elsewhere
  /// The sheet it opens, or was evidently meant to.
  package var meant: Int?

  /// The sheet it opens as it stands.
  package var target: Int? { outcome == .opens || outcome == .wrongCase ? meant : nil }
  /// The name of the file it asks for, without folder or extension.
  var wantedName: String? { link.written?.percentDecoded.substituting("\\", "/").fileName.withoutExtension }
}

/// Works out what each link of a binder opens.
package struct LinkResolver {
  private struct Resolution {
    var outcome: ResolvedLink.Outcome
    var meant: Int?
  }

  private let sheets: [Sheet]
  /// In lower case.
  private let otherFiles: Set<String>
  private var byPath: [String: Int] = [:]
  private var byLowercasePath: [String: Int] = [:]
  private var byLowercaseName: [String: [Int]] = [:]

  package init(sheets: [Sheet], otherFiles: [String]) {
    self.sheets = sheets
    self.otherFiles = Set(otherFiles.map { $0.lowercased() })
    // Backward, so that the first of two sheets that differ only in case is the one kept.
    for (index, sheet) in sheets.enumerated().reversed() {
      byPath[sheet.file] = index
      byLowercasePath[sheet.file.lowercased()] = index
      byLowercaseName[sheet.file.fileName.lowercased(), default: []].append(index)
    }
  }

  package func resolveAll() -> [ResolvedLink] {
    sheets.enumerated().flatMap { index, sheet in
      sheet.info.pages.enumerated().flatMap { offset, info in
        info.links.map { link in
          let found = resolve(link, on: index)
          var resolved = ResolvedLink(
            sheet: index, page: offset + 1, link: link, outcome: found.outcome, meant: found.meant)
          findDestination(of: &resolved)
          return resolved
        }
      }
    }
  }

  /// Only the file that a link opens can tell which page a name stands for.
  private func findDestination(of resolved: inout ResolvedLink) {
    guard let name = resolved.link.destination, let meant = resolved.meant else { return }
    let pages = sheets[meant].info.pages
    let offset = pages.firstIndex { $0.destinations.contains(name) }
    resolved.link.targetPage = offset.map { $0 + 1 }
    // In a file of one page, every viewer lands on the right one all the same.
    if offset == nil, pages.count > 1, resolved.target != nil { resolved.outcome = .missingPage }
  }

  private func resolve(_ link: Link, on sheet: Int) -> Resolution {
    switch link.action {
    case .goto:
      return link.targetPage == nil ? Resolution(outcome: .missingPage) : Resolution(outcome: .opens, meant: sheet)
    case .javascript, .other:
      return Resolution(outcome: .elsewhere)
    case .launch, .gotor, .uri:
      return resolveFile(of: link, from: sheets[sheet].file.folder)
    }
  }

  private func resolveFile(of link: Link, from folder: String) -> Resolution {
    let isURI = link.action == .uri
    guard let written = link.written, !written.isEmpty else {
      return Resolution(outcome: isURI ? .elsewhere : .missingFile)
    }
    switch LinkPath(written, isURI: isURI, folder: folder) {
    case .web: return Resolution(outcome: .elsewhere)
    case .absolute(let name): return Resolution(outcome: .absolute, meant: onlySheet(named: name))
    case .outside(let name): return Resolution(outcome: .outside, meant: onlySheet(named: name))
    case .inside(let paths): return resolve(paths: paths, page: link.targetPage ?? 1)
    }
  }

  /// `paths` are the spellings of one path within the binder.
  private func resolve(paths: [String], page: Int) -> Resolution {
    if let sheet = paths.lazy.compactMap({ byPath[$0] }).first {
      // A file that could not be read has no pages to check against.
      let pageCount = sheets[sheet].info.pages.count
      let lacksPage = pageCount > 0 && !(1...pageCount).contains(page)
      return Resolution(outcome: lacksPage ? .missingPage : .opens, meant: sheet)
    }
    if let sheet = paths.lazy.compactMap({ byLowercasePath[$0.lowercased()] }).first {
      return Resolution(outcome: .wrongCase, meant: sheet)
    }
    if paths.contains(where: { otherFiles.contains($0.lowercased()) }) { return Resolution(outcome: .elsewhere) }
    let namesakes = paths.lazy.compactMap { onlySheet(named: $0.fileName) ?? onlySheet(named: $0.fileName + ".pdf") }
    return Resolution(outcome: .missingFile, meant: namesakes.first)
  }

  private func onlySheet(named name: String) -> Int? {
    guard let found = byLowercaseName[name.lowercased()], found.count == 1 else { return nil }
    return found[0]
  }
}
