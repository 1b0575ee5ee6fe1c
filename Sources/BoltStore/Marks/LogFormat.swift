import BoltBase
import BoltMarks
import BoltSystem

// An entry as a line of the log, format 1. Spec/Reference/Marks.md describes it.

extension MarkEntry {
  /// Nil for a line that is no whole entry.
  init?(line: [UInt8]) {
    guard let json = try? JSON(parsing: line), let id = json["id"].string, let mark = json["mark"].string,
      let sequence = json["sequence"].int, let time = json["time"].string.flatMap({ Timestamp($0) })
    else { return nil }
    guard Self.isID(id), Self.isID(mark), sequence > 0 else { return nil }
    self.init(
      id: id, mark: mark, time: time, author: json["author"].plainText,
      values: json["set"].members.compactMap(MarkValue.init), comment: json["comment"].string)
    self.sequence = sequence
    isImport = json["import"].isTrue
    list = json["list"].string
    commentPhoto = json["comment_photo"].string.flatMap { Photos.isName($0) ? $0 : nil }
    seen = json["seen"].isNull ? nil : json["seen"].items.compactMap(\.string)
    follows = json["follows"].isNull ? nil : json["follows"].items.compactMap(\.string)
    // Release 1.1 wrote the true status here wherever it put another in `set`.
    guard let given = json["status_as_given"].string else { return }
    values = values.map { $0.isStatus ? .status(given.nonEmpty) : $0 }
  }

  package var json: JSON {
    JSON(withoutNulls: [
      "id": .string(id), "mark": .string(mark), "sequence": JSON(sequence), "time": .string(time.text),
      "author": .string(author), "import": isImport ? .bool(true) : .null, "list": JSON(list),
      "seen": seen.map { .array($0.map(JSON.string)) } ?? .null,
      "follows": follows.map { .array($0.map(JSON.string)) } ?? .null,
      "set": values.isEmpty ? .null : .object(values.map { JSON.Member($0.key, $0.json) }),
      "comment": JSON(comment),
      "comment_photo": JSON(commentPhoto),
    ])
  }
}

extension MarkValue {
  /// Nil for a kind that is cleared, since a mark cannot be without one.
  fileprivate init?(_ member: JSON.Member) {
    let json = member.value
    let words = json.isNull ? nil : json.plainText
    switch member.key {
    case "kind":
      guard let words else { return nil }
      self = .kind(words)
    case "text": self = .text(words ?? "")
    case "ref": self = .ref(words)
    case "place": self = .place(MarkPlace(json))
    case "edition": self = .signature(MapSignature(words: json.items.compactMap(\.string)))
    case "status": self = .status(words)
    case "heading": self = .heading(json.double)
    // Any other name could lead out of the folder of photos.
    case "photo": self = .photo(words.flatMap { Photos.isName($0) ? $0 : nil })
    case "removed": self = .removed(json.isTrue)
    case "record" where json["form"].string != nil: self = .record(FormRecord(json))
    case "withdraws": self = .withdrawal(words ?? "")
    case let key where key.hasPrefix(Self.fieldPrefix):
      self = .field(name: String(key.dropFirst(Self.fieldPrefix.count)), value: words)
    case let key: self = .unknown(key: key, json: json.text)
    }
  }

  package var json: JSON {
    switch self {
    case .kind(let words), .text(let words), .withdrawal(let words): .string(words)
    case .record(let record): record.json
    case .ref(let words), .status(let words), .photo(let words), .field(_, let words): JSON(words)
    case .place(let place): place.json
    case .signature(let signature): signature.json
    case .heading(let degrees): JSON(degrees)
    case .removed(let isRemoved): .bool(isRemoved)
    case .unknown(_, let text): (try? JSON(parsing: Array(text.utf8))) ?? .null
    }
  }
}

extension FormRecord {
  fileprivate var json: JSON {
    func list(_ checks: [String]) -> JSON { checks.isEmpty ? .null : .array(checks.map(JSON.string)) }
    return JSON(withoutNulls: [
      "form": .string(form), "passed": list(passed), "failed": list(failed),
      "answers": answers.isEmpty ? .null : .object(answers.map { JSON.Member($0.name, .string($0.value)) }),
    ])
  }
}

extension MarkPlace {
  var json: JSON {
    let place = rounded
    return JSON(withoutNulls: [
      "sheet": JSON(sheet), "page": page > 1 ? JSON(page) : .null, "x": JSON(place.point?.x), "y": JSON(place.point?.y),
      "lon": JSON(place.ground?.lon), "lat": JSON(place.ground?.lat), "address": JSON(address),
      "edition": signature.isEmpty ? .null : signature.json,
    ])
  }
}

extension MapSignature {
  fileprivate var json: JSON { .array(words.map { .string($0) }) }
}
