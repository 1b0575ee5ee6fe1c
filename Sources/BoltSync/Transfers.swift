import BoltStore

/// What a sync or a publish did, or in a dry run would do.
package struct Transfers: Encodable, Sendable {
  package var remote = ""
  package var downloaded: [String] = []
  package var uploaded: [String] = []
  /// Moved to the trash here, or deleted from the remote.
  package var removed: [String] = []
  /// What did not go as it should.
  package var problems: [String] = []
  /// What is only worth knowing.
  package var notes: [String] = []

  private enum Kind: String, CaseIterable {
    case sheet, picture
    case markFile = "mark file"
    case other = "other file"

    init(of path: String) {
      if path.hasPrefix(Listing.marksFolder + "/") {
        self = .markFile
      } else if path.hasPrefix(Listing.rendersFolder + "/") {
        self = .picture
      } else {
        self = path.isPDF ? .sheet : .other
      }
    }
  }

  /// "2 sheets and 1 picture".
  package static func describe(_ paths: [String]) -> String {
    guard !paths.isEmpty else { return "nothing" }
    let counts = paths.map(Kind.init(of:)).tally
    return Kind.allCases.compactMap { kind in counts[kind]?.counted(kind.rawValue) }.listed()
  }
}
