import BoltBase
import BoltSystem

/// The files of a binder at one moment.
package struct Listing {
  /// One PDF.
  package struct File {
    /// The sheet's.
    package let name: String
    /// Within the binder.
    package let path: String
    package let status: FileStatus?

    package var size: Int { status?.size ?? 0 }

    /// Its PNG's path within a folder of renders.
    package func picture(ofPage page: Int) -> String {
      Listing.picture(ofPage: page, stem: name == path ? path : path.withoutExtension)
    }
  }

  package static func picture(ofPage page: Int, stem: String) -> String {
    stem + (page > 1 ? ".page\(page)" : "") + ".png"
  }

  package static let rendersFolder = "Renders", marksFolder = "Marks"
  /// Holds the state of syncing, and the trash.
  package static let privateFolder = ".bolt"
  /// The bolt.ini of the export from which `update` made the binder; empty if it had none.
  package static let exportedSettingsFile = privateFolder / "export.ini"
  /// What operating systems and archivers leave about.
  private static let clutter = ["__MACOSX", "$RECYCLE.BIN", "System Volume Information", "@eaDir", "lost+found"]

  /// In natural order.
  package let sheets: [File]
  /// Everything else that a link may open.
  package let otherFiles: [String]
  /// When it was taken, in nanoseconds since 1970.
  let time = Clock.nanoseconds

  /// A folder's. More than `limits` allow are refused.
  init(root: String, limits: Limits) throws {
    let all = try Files.walk(root, skips: Self.holdsNoSheets)
    let pdfs = all.filter { $0.path.fileExtension == "pdf" }
    guard pdfs.count <= limits.sheets else {
      throw BoltError(root, "it holds \(pdfs.count) PDFs, past the limit of \(limits.sheets)", Limits.remedy("sheets"))
    }
    let others = all.count > pdfs.count ? all.map(\.path).filter { $0.fileExtension != "pdf" } : []
    self.init(pdfs: pdfs, otherFiles: others)
  }

  init(pdfs: [FoundFile], otherFiles: [String] = []) {
    self.otherFiles = otherFiles
    let stems = pdfs.map { $0.path.fileName.withoutExtension }
    let stemCounts = stems.tally
    let pathCounts = stemCounts.count == stems.count ? [:] : pdfs.map { $0.path.withoutExtension }.tally
    // Sheets that share a name are told apart by their folders, or else by the case of their extensions.
    func longerName(_ path: String) -> String {
      pathCounts[path.withoutExtension] == 1 || path.hasSuffix(".pdf") ? path.withoutExtension : path
    }
    sheets = zip(pdfs, stems).map { file, stem in
      File(name: stemCounts[stem] == 1 ? stem : longerName(file.path), path: file.path, status: file.status)
    }.naturallySorted(by: \.name)
  }

  package static func holdsNoSheets(_ folder: String) -> Bool {
    let isBoltsOwn = [rendersFolder, marksFolder].contains { $0.lowercased() == folder.lowercased() }
    return isBoltsOwn || clutter.contains(folder.fileName)
  }

  /// The sheet that a user means, with or without its extension and in any letter case.
  package func sheet(_ name: String) throws -> File {
    let spellings = [name, name.fileExtension == "pdf" ? name.withoutExtension : name]
    if let exact = sheets.first(where: { spellings.contains($0.name) || $0.path == name }) { return exact }
    if let inOtherCase = sheets.first(where: { spellings.map(\.caseless).contains($0.name.caseless) }) {
      return inOtherCase
    }
    let guess = name.closest(among: sheets.map(\.name)).map { "Did you mean \($0)?" }
    throw BoltError(name, "the binder has no such sheet", guess ?? "`bolt list` names them.")
  }

  /// The sheets that a user names, or without any name all of them.
  package func sheets(named names: [String]) throws -> [File] {
    names.isEmpty ? sheets : try names.map(sheet).distinct(by: \.path)
  }
}
