/// Paths as text. Nothing here looks at a disk, so nothing here sees a symbolic link.
extension String {
  package static func / (folder: String, name: String) -> String {
    if folder.isEmpty || name.utf8.first == "/" { return name }
    return folder.utf8.last == "/" ? folder + name : folder + "/" + name
  }

  package var fileName: String { utf8.contains("/") ? parts("/").last ?? self : self }

  /// Swift takes a composed accent and a combining one for equal, and a Linux file system does not.
  package func isSpelled(as other: String) -> Bool { utf8.elementsEqual(other.utf8) }

  /// The path without its last name; empty for a bare name.
  package var folder: String { (utf8.first == "/" ? "/" : "") + parts("/").dropLast().joined(separator: "/") }

  /// The folders that lead to it, the innermost first.
  package var enclosingFolders: [String] { folder.isEmpty || self == "/" ? [] : [folder] + folder.enclosingFolders }

  /// In lower case, without the dot.
  package var fileExtension: String {
    let name = fileName
    return name.utf8.lastIndex(of: ".").map { String(utf8: name.utf8[$0...].dropFirst()).lowercased() } ?? ""
  }

  package var withoutExtension: String {
    guard !fileExtension.isEmpty, let dot = utf8.lastIndex(of: ".") else { return self }
    return String(utf8: utf8[..<dot])
  }

  /// With `.` and `..` worked out; nil if it climbs above where it starts.
  package var collapsed: String? {
    var names: [String] = []
    for name in parts("/") where name != "." {
      if name != ".." { names.append(name) } else if names.popLast() == nil { return nil }
    }
    return names.joined(separator: "/")
  }

  /// This path without the folder that it starts with; nil if it does not lie in that.
  package func within(_ folder: String) -> String? {
    utf8.starts(with: (folder + "/").utf8) ? String(utf8: utf8.dropFirst(folder.utf8.count + 1)) : nil
  }

  /// This path as seen from `folder`. Both start at the same root.
  package func relative(to folder: String) -> String {
    let own = parts("/")
    let base = folder.parts("/")
    let shared = zip(own.dropLast(), base).prefix { $0 == $1 }.count
    return (Array(repeating: "..", count: base.count - shared) + own.dropFirst(shared)).joined(separator: "/")
  }
}
