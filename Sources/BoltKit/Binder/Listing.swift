import BoltCore
import BoltModel
import BoltSystem

/// The files of a binder at one moment.
package struct Listing {
  package struct File {
    package let name: String, path: String, status: FileStatus?
  }

  package static let rendersFolder = "Renders", marksFolder = "Marks"

  /// The PDFs, in natural order.
  package let sheets: [File]
  /// Everything else that a link may open.
  package let otherFiles: [String]
  /// When it was taken, in nanoseconds since 1970.
  let time = Clock.nanoseconds

  /// `only` names the one PDF of a binder that is no more than that.
  init(root: String, only: String?, limits: Limits) throws {
    let all =
      try only.map { [(path: $0, status: FileStatus(root / $0))] } ?? Files.walk(root, skips: Self.holdsNoSheets)
    let pdfs = all.filter { only != nil || $0.path.fileExtension == "pdf" }
    guard pdfs.count <= limits.sheets else {
      throw BoltError(root, "it holds \(pdfs.count) PDFs, past the limit of \(limits.sheets)", Limits.remedy("sheets"))
    }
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
    otherFiles = all.count > pdfs.count ? all.map(\.path).filter { $0.fileExtension != "pdf" } : []
  }

  /// Bolt's own folders, and those that operating systems and archivers leave about.
  static func holdsNoSheets(_ folder: String) -> Bool {
    [rendersFolder, marksFolder].contains { $0.lowercased() == folder.lowercased() }
      || ["__MACOSX", "$RECYCLE.BIN", "System Volume Information", "@eaDir", "lost+found"].contains(folder.fileName)
  }

  /// Changes whenever any sheet may have.
  package var stamp: Int {
    var print = Fingerprint()
    for sheet in sheets {
      print.mix(sheet.path)
      print.mix(sheet.status?.stamp ?? 0)
    }
    return Int(truncatingIfNeeded: print.value)
  }

  var hasSettled: Bool { sheets.allSatisfy { $0.status?.hasSettled != false } }

  /// The sheet that a user means, with or without its extension and in any letter case.
  package func sheet(_ name: String) throws -> File {
    let spellings = [name, name.fileExtension == "pdf" ? name.withoutExtension : name]
    let found =
      sheets.first { spellings.contains($0.name) || $0.path == name }
      ?? sheets.first { spellings.map(\.caseless).contains($0.name.caseless) }
    guard let found else {
      throw BoltError(
        name, "the binder has no such sheet",
        name.closest(among: sheets.map(\.name)).map { "Did you mean \($0)?" } ?? "`bolt list` names them.")
    }
    return found
  }
}
