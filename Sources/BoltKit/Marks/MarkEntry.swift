import BoltCore
import BoltModel
import BoltSystem

/// One change to one mark: a line of the log.
package struct MarkEntry: Sendable, Equatable, Packable {
  package var id = "", mark = ""
  /// One more than the highest that its author had seen for this mark. It orders changes, whatever the devices' clocks say.
  package var sequence = 1
  package var time = Timestamp(), author = ""
  /// Came from a file, not from a person.
  package var isImport = false
  /// New values by key. Null clears one. Keys that this release does not know are kept.
  package var values: [JSON.Member] = []
  package var comment: String?

  package init() {}

  package init(
    mark: String, values: [JSON.Member] = [], comment: String? = nil, author: String, time: Timestamp = .now,
    id: String = MarkEntry.newID()
  ) {
    (self.id, self.mark, self.values, self.comment, self.author, self.time) = (id, mark, values, comment, author, time)
  }

  package static func newID() -> String { (0..<8).map { _ in UInt8.random(in: 0...255) }.hex }

  package static func isID(_ text: String) -> Bool {
    (8...64).contains(text.utf8.count) && text.utf8.allSatisfy { $0.isDigit || $0.isLetter || $0 == "-" }
  }

  package init?(_ json: JSON) {
    guard let id = json["id"].string, let mark = json["mark"].string, Self.isID(id), Self.isID(mark),
      let sequence = json["sequence"].int, sequence > 0, let time = json["time"].string.flatMap(Timestamp.init)
    else { return nil }
    self.init(
      mark: mark, values: json["set"].members, comment: json["comment"].string, author: json["author"].plainText,
      time: time, id: id)
    (self.sequence, isImport) = (sequence, json["import"] == .bool(true))
  }

  /// The same on every device, so that all of them merge to the same mark.
  func precedes(_ other: MarkEntry) -> Bool {
    (sequence, time.seconds, id) < (other.sequence, other.time.seconds, other.id)
  }

  package mutating func exchange(with wire: inout Wire) {
    var text = JSON.object(values).bytes
    let before = text
    wire.pass(&id, &mark, &sequence, &time, &author, &isImport)
    wire.pass(&text, &comment)
    if text != before { values = (try? JSON(parsing: text, file: ""))?.members ?? [] }
  }
}

extension MarkEntry: JSONValue {
  package var json: JSON {
    let all = JSON([
      "id": id, "mark": mark, "sequence": sequence, "time": time, "author": author,
      "import": isImport ? true : nil as Bool?, "set": values.isEmpty ? nil : JSON.object(values), "comment": comment,
    ])
    return .object(all.members.filter { $0.value != .null })
  }
}
