import BoltBase
import BoltKit
import BoltMarks
import BoltStore
import BoltSystem
import BoltViewModel

/// Something for the core in the browser, which only the core of the same build can read.
struct PackedData: Encodable {
  /// In Base64.
  let packed: String

  init(_ value: some Packable) { packed = value.packed.base64 }
}

/// The marks for the core, in parts.
struct PackedMarks: Encodable, Sendable {
  struct Part: Encodable, Sendable {
    let hash: String
    /// Nil for a device that has it.
    var packed: String?
  }

  let stamp: String
  private(set) var parts: [Part]
  /// Only in an export: the changes that earlier exports handed over.
  var taken: [String]?

  init(_ marks: [Mark], in log: MarkLog, stamp: String) throws {
    let comments = try log.comments(on: marks)
    self.stamp = stamp
    parts = MarkPart.all(of: marks.sorted { $0.id < $1.id }.map { CommentedMark($0, comments: comments[$0.id] ?? []) })
      .map {
        let packed = $0.packed.base64
        return Part(hash: String(SHA256.hex(of: packed).prefix(12)), packed: packed)
      }
  }

  func without(_ hashes: Set<String>) -> PackedMarks {
    var rest = self
    rest.parts = parts.map { hashes.contains($0.hash) ? Part(hash: $0.hash) : $0 }
    return rest
  }
}

/// The marks for other programs, as `GET /api/marks` gives them.
struct MarksOutput: Encodable {
  private struct Comment: Encodable {
    let id: String, author: String, time: Timestamp, text: String
    @Nullable var photo: String?
  }

  private struct Details: Encodable {
    @Nullable var photo: String?
    @Nullable var color: String?
    @Nullable var expires: Timestamp?
    @Nullable var priority: Double?
    let comments: [Comment]
    let isStrayWarning: Bool
    let spots: [SpotOutput]
  }

  private let stamp: String
  private let marks: [Merged<MarkEssentials, Details>]

  init(_ book: MarkReader, stamp: String) throws {
    let all = try book.marks()
    let comments = try book.log.comments(on: all.map(\.mark))
    self.stamp = stamp
    marks = all.map { placed in
      let mark = placed.mark
      let details = Details(
        photo: mark.photo, color: placed.readings.first?.band?.color?.hexColor, expires: mark.expiry,
        priority: mark[field: "priority"].flatMap(MarkWords.rank),
        comments: (comments[mark.id] ?? []).map {
          Comment(id: $0.id, author: $0.author, time: $0.time, text: $0.text, photo: $0.photo)
        },
        isStrayWarning: placed.isStrayWarning, spots: placed.spots.map(SpotOutput.init))
      return Merged(MarkEssentials(placed), details)
    }
  }
}
