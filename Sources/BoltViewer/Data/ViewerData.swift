import BoltCore
import BoltIndex
import BoltKit
import BoltModel

extension Binder {
  /// The whole search index, for the browser to search by itself. Rows are arrays, to keep it small, and are
  /// written one at a time, since there may be a million.
  func searchData(for edition: Edition, addresses: AddressFile?) throws -> [UInt8] {
    let positions = Dictionary(edition.pages.enumerated().map { ("\($1.number) \($1.sheet)", $0) }) { first, _ in first
    }
    var keys: [String: Int] = [:]
    var lists: [String: [UInt8]] = [:]
    func position(ofStreet key: String) -> Int {
      if keys[key] == nil { keys[key] = keys.count }
      return keys[key] ?? 0
    }
    func add(to list: String, on page: PageRecord? = nil, _ row: (Int) -> [any JSONValue]) {
      guard let position = page.map({ positions["\($0.number) \($0.sheet)"] }) ?? 0 else { return }
      lists[list, default: []] += (lists[list] == nil ? [] : [44]) + JSON.array(row(position).map(\.json)).bytes
    }
    try withGazetteer(addresses: addresses) { gazetteer in
      // This runs again if the index has to be rebuilt.
      (keys, lists) = ([:], [:])
      try gazetteer.reading {
        for key in try gazetteer.numberKeys() {
          for label in try gazetteer.numbers(key) {
            let record = label.record
            add(to: "numbers", on: label.page) {
              [
                key, $0, record.text, record.rect, record.street, record.isWithinRange,
                record.candidates.map { position(ofStreet: $0.street) }, record.candidates.map(\.cost),
              ]
            }
          }
          for (street, point) in try gazetteer.points(number: key) {
            add(to: "points") { _ in
              [key, position(ofStreet: street), point.number, point.street, point.place.lon, point.place.lat]
            }
          }
        }
        for street in try gazetteer.streets(ofPoints: true) {
          add(to: "point_streets") { _ in [street.key, street.text] }
        }
        for street in try gazetteer.streets(ofPoints: false) {
          add(to: "map_streets") { _ in [street.key, street.text] }
          for stretch in try gazetteer.stretches(of: street) {
            let lines = stretch.record.lines.map { $0.map { [$0.x.rounded(places: 2), $0.y.rounded(places: 2)] } }
            add(to: "stretches", on: stretch.page) {
              [position(ofStreet: street.key), $0, stretch.record.rect, lines, stretch.record.numbers]
            }
          }
        }
      }
    }
    func table(_ words: [String: String]) -> JSON {
      .object(words.sorted { $0.key < $1.key }.map { .init($0.key, .string($0.value)) })
    }
    let vocabulary = JSON([
      "types": table(StreetWords.types), "directions": table(StreetWords.directions),
      "others": table(StreetWords.others), "joined_types": StreetName.joinedTypes,
      "plain_forms": table(Dictionary(uniqueKeysWithValues: String.plainForms.map { (String($0), $1) })),
      "unit_words": Query.unitWords.sorted(),
      "pairs": table(StreetWords.pairs), "continuations": StreetWords.continuations.sorted(),
    ])
    let head = JSON([
      "version": 1, "vocabulary": vocabulary, "unread": try finder(addresses: addresses)("").unread,
      "street_keys": keys.sorted { $0.value < $1.value }.map(\.key),
    ])
    var bytes = Array(head.bytes.dropLast())
    for name in ["numbers", "points", "stretches", "map_streets", "point_streets"] {
      bytes += Array(",\"\(name)\":[".utf8) + (lists.removeValue(forKey: name) ?? []) + [93]
    }
    return bytes + [125]
  }

  /// The marks with their comments, as the viewer shows them.
  func markData(_ marks: [PlacedMark], stamp: String) throws -> JSON {
    let rows = try marks.map { placed -> JSON in
      let mark = placed.mark
      let history = mark.commentCount > 0 ? try self.mark(mark.id).history : []
      let comments = history.compactMap { entry in
        entry.comment.map { JSON(["id": entry.id, "author": entry.author, "time": entry.time, "text": $0]) }
      }
      let shared = placed.json.members.filter {
        [
          "id", "ref", "kind", "text", "status", "heading", "address", "lon", "lat", "author", "updated", "fields",
          "readings", "unplaced_from",
        ]
        .contains($0.key)
      }
      return JSON.object(shared).adding([
        "photo": mark.photo, "color": placed.readings.first?.band.color?.hexColor, "expires": mark.expiry,
        "priority": mark.rank(by: "priority"), "comments": comments, "is_stray_warning": placed.isStrayWarning,
        "spots": placed.spots.map {
          JSON([
            "sheet": $0.sheet, "page": $0.page, "x": $0.point?.x.rounded(places: 2),
            "y": $0.point?.y.rounded(places: 2),
          ])
        },
      ])
    }
    return JSON(["version": 1, "stamp": stamp, "marks": rows])
  }
}
