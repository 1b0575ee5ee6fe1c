import BoltCore
import BoltKit
import BoltMarks
import BoltSystem

/// Something for the core in the browser, which only the core of the same build can read.
struct PackedData: Encodable {
  /// In Base64.
  let packed: String
  /// Only of marks.
  var stamp: String?

  init(_ value: some Packable) { packed = value.packed.base64 }

  init(marks: [Mark], in log: MarkLog, stamp: String) throws {
    let comments = try log.comments(on: marks)
    self.init(marks.map { CommentedMark($0, comments: comments[$0.id] ?? []) })
    self.stamp = stamp
  }
}

/// The marks for other programs, as `GET /api/marks` gives them.
struct MarksOutput: Encodable {
  private struct Comment: Encodable { let id: String, author: String, time: Timestamp, text: String }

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

  init(_ book: MarkBook, stamp: String) throws {
    let all = try book.marks()
    let comments = try book.log.comments(on: all.map(\.mark))
    self.stamp = stamp
    marks = all.map { placed in
      let mark = placed.mark
      let details = Details(
        photo: mark.photo, color: placed.readings.first?.band.color?.hexColor, expires: mark.expiry,
        priority: mark[field: "priority"].flatMap(MarkWords.rank),
        comments: (comments[mark.id] ?? []).map { Comment(id: $0.id, author: $0.author, time: $0.time, text: $0.text) },
        isStrayWarning: placed.isStrayWarning, spots: placed.spots.map(SpotOutput.init))
      return Merged(MarkEssentials(placed), details)
    }
  }
}
