import BoltCore
import BoltModel

/// A mark on today's edition.
package struct PlacedMark: Sendable {
  package struct Spot: Sendable { package let sheet: String, page: Int, point: Point? }

  /// A field's value in the words of the legend's bands.
  package struct Reading: Sendable {
    package let field: Mark.Field, band: Legend.Bands.Band
    /// "rising", "falling" or "steady", if it was measured before.
    package let trend: String?
  }

  package let mark: Mark, kind: Legend.Kind
  /// Every sheet that shows it, its own first.
  package var spots: [Spot]

  package var readings: [Reading] {
    kind.bands.compactMap { bands in
      guard let field = mark.fields.first(where: { $0.name == bands.field }), let value = Mark.number(in: field.value),
        let band = bands.steps.last(where: { $0.from <= value }) ?? bands.steps.first
      else { return nil }
      if kind.id == "hydrant", value < Mark.leastFlow { return nil }
      return Reading(
        field: field, band: band,
        trend: field.previous.flatMap(Mark.number).map { value > $0 ? "rising" : value < $0 ? "falling" : "steady" })
    }
  }

  package var color: Int { mark.isAvailable() ? readings.first?.band.color ?? kind.color : 0x757575 }
  package var title: String { kind.name + (mark.ref.map { " " + $0 } ?? "") }

  /// Everything but its name and place, on one line.
  package var summary: String {
    let readings = readings
    let fields = mark.fields.map { field in
      let reading = readings.first { $0.field.name == field.name }
      // A hydrant's flow comes from a table, and the day of its import is not the day of its test.
      let age = kind.id == "hydrant" ? nil : field.time.age()
      return "\(field.name) \(field.value)"
        + (reading.map { " (\([$0.band.name, $0.trend, age].compactMap { $0 }.joined(separator: ", ")))" }
          ?? "")
    }
    let extras = [
      mark.heading.map { "facing \($0.whole)°" }, mark.photo.map { _ in "photo" },
      mark.commentCount > 0 ? mark.commentCount.counted("comment") : nil,
      mark.kind == "vehicle" && mark.metersMoved > 0 ? "moved \(mark.metersMoved.whole) m" : nil,
    ]
    return ([mark.text, mark.status?.uppercased()] + fields + extras).compactMap { $0 }.filter { !$0.isEmpty }.joined(
      separator: "; ")
  }

  /// The sheet that it was put on, if no sheet of this edition is known to show that map.
  package var unplacedFrom: String? { spots.isEmpty ? mark.place.sheet : nil }

  /// Whether it is unplaced and could be anywhere, so that every crew should hear of it.
  package var isStrayWarning: Bool {
    unplacedFrom != nil && mark.place.ground == nil && ["hazard", "alert"].contains(mark.kind)
  }

  /// As seen on one sheet; nil if that does not show it.
  func on(_ sheet: String) -> PlacedMark? {
    guard spots.contains(where: { $0.sheet == sheet }) else { return nil }
    var copy = self
    copy.spots = spots.filter { $0.sheet == sheet } + spots.filter { $0.sheet != sheet }
    return copy
  }
}

extension PlacedMark: JSONValue {
  package var json: JSON {
    let spot = spots.first
    let ground = mark.place.ground
    let bands = readings.map {
      JSON([
        "field": $0.field.name, "value": $0.field.value, "band": $0.band.name, "trend": $0.trend, "time": $0.field.time,
      ])
    }
    return JSON([
      "id": mark.id, "ref": mark.ref, "kind": mark.kind, "sheet": spot?.sheet, "page": spot?.page,
      "x": spot?.point?.x.rounded(places: 2), "y": spot?.point?.y.rounded(places: 2),
      "lon": ground?.lon, "lat": ground?.lat, "text": mark.text, "status": mark.status, "heading": mark.heading,
      "address": mark.place.address,
      "photo": mark.photo.map { Listing.marksFolder / Photos.folder / $0 },
      "fields": JSON.object(mark.fields.map { .init($0.name, .string($0.value)) }), "readings": bands,
      "author": mark.author, "time": mark.time, "updated": mark.updated, "comment_count": mark.commentCount,
      "moved_meters": mark.metersMoved.rounded(places: 1),
      "available": mark.isAvailable(), "removed": mark.isRemoved, "sheets": spots.map(\.sheet).distinct,
      "unplaced_from": unplacedFrom,
    ])
  }
}
