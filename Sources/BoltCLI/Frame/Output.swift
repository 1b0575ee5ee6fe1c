import BoltBase
import BoltKit
import BoltLayout
import BoltStore
import BoltSystem

enum OutputFormat { case text, json, csv }

/// The flags that say where a command's results go.
extension Invocation {
  func format() throws -> OutputFormat {
    try allowOne(of: "json", "csv")
    if has("json") { return .json }
    return has("csv") ? .csv : .text
  }

  /// Writes a file that a flag names. It never takes the place of a sheet, a mark, or any file that this command reads.
  func write(_ bytes: [UInt8], to path: String, beside binders: Binder...) throws {
    try write(to: path, beside: binders) { try $0.write(bytes) }
  }

  /// The same, a part at a time.
  func write<Result>(to path: String, beside binders: [Binder], fill: (PendingFile) throws -> Result) throws -> Result {
    let folders = binders.map(\.folder)
    let remedy = "Name a file outside the binder."
    if Files.exists(path), isInput(path, of: folders) {
      throw BoltError(path, "it is one of the binder's own files, which Bolt never overwrites", remedy)
    }
    if path.fileExtension == "pdf", Self.wouldBeASheet(path, of: folders) {
      throw BoltError(path, "it lies in a binder, where every PDF is a sheet", remedy)
    }
    let file = try PendingFile(path)
    let result = try fill(file)
    try file.commit(durably: true)
    Console.warn("Wrote \(path)")
    return result
  }

  private func isInput(_ path: String, of folders: [BinderFolder]) -> Bool {
    let target = Files.resolved(path)
    let inputs = folders.flatMap(\.inputFiles) + all("addresses") + all("centerlines") + all("points") + all("batch")
    return inputs.contains { Files.resolved($0) == target }
      || folders.flatMap(\.ownFolders).contains { Files.isInside(path, $0) }
  }

  private static func wouldBeASheet(_ path: String, of folders: [BinderFolder]) -> Bool {
    let folder = Files.resolved(path).folder
    let isInAnotherBinder = ["grid.pdf", Settings.fileName].contains { Files.exists(folder / $0) }
    return folders.contains { !$0.isLoneFile && Files.isInside(path, $0.root) }
      || (isInAnotherBinder && Files.exists(path))
  }
}

/// Names the sheets that a listing has to leave out.
func reportUnreadable(_ sheets: [Sheet]) -> ExitStatus {
  let troubles = sheets.compactMap { $0.info.unreadable?.about($0.file) }
  for trouble in troubles { Console.warn("bolt: \(trouble)") }
  return ExitStatus(succeeded: troubles.isEmpty)
}
