import BoltBase
import BoltMarks
import BoltPlaces
import BoltRouting
import BoltSearch

/// Marks as the browser shows them.
struct MarkScreen {
  let tablet: Tablet
  private var marks: TabletMarks { tablet.marks }

  func value(of placed: PlacedMark) -> HostValue {
    let mark = placed.mark
    let readings = placed.readings
    let helpers = PlacedMark.helperFields(of: placed.readings)
    let fields = mark.fields.filter { !helpers.contains($0.name) }.map { field -> HostValue in
      let reading = readings.first { $0.field.name == field.name }
      let shown = reading?.value(inFeet: tablet.usesFeet) ?? field.value
      return [
        "name": field.name.host, "label": tablet.legend[field: field.name].label.host, "value": field.value.host,
        "shown": shown.host, "reading": reading.host,
      ]
    }
    return [
      "id": mark.id.host, "kind": mark.kind.host, "title": placed.title.host,
      "badge": badge(placed.symbol, color: placed.color), "text": mark.text.host, "status": mark.status.host,
      "heading": mark.heading.host, "photo": mark.photo.host, "address": mark.place.address.host,
      "lon": (mark.place.ground?.lon).host, "lat": (mark.place.ground?.lat).host, "author": mark.author.host,
      "time": mark.time.host, "updated": mark.updated.host, "expiry": mark.expiry.host, "fields": fields.host,
      "spots": placed.spots.host,
      "comments": (marks[mark.id]?.comments ?? []).host, "isAvailable": placed.isAvailable.host,
      "isCrossedOut": placed.isCrossedOut.host,
      "isWaiting": marks.isWaiting(mark.id).host, "unplacedFrom": placed.unplacedFrom.host,
      "statusDoubt": placed.statusDoubt.host, "statusIDs": mark.claims.ids.host,
      "conflict": placed.conflictInWords.host, "heads": mark.heads.host,
      "settlement": (mark.conflicts.isEmpty ? nil : mark.settlement).host,
    ]
  }

  /// The legend's, and then any others that marks have.
  func kinds(in legend: Legend) -> HostValue {
    let used = marks.current(kind: nil, in: .everywhere).map { $0.kind }
    let counts = used.tally
    let known = legend.kinds.map { $0.id }
    let kinds = (known + used).distinct.map { id -> HostValue in
      let kind = legend[id]
      return [
        "id": id.host, "name": kind.name.host, "badge": badge(kind.symbol, color: kind.color),
        "fields": kind.fields.host, "isPrivate": kind.isPrivate.host,
        "isInLegend": known.contains(id).host, "isRecord": MarkKind.records.contains(id).host,
        "count": counts[id, default: 0].host,
      ]
    }
    return kinds.host
  }

  func badge(_ symbol: String, color: Int) -> HostValue {
    [
      "symbol": symbol.host, "color": color.hexColor.host, "ink": color.contrastingInk.hexColor.host,
      "figure": Pictogram(sign: symbol).host,
    ]
  }
}

extension Pictogram: Hostable {
  /// An SVG path to stroke. A dot is a ring so small that its stroke fills it.
  var host: HostValue {
    func spelled(_ point: Point) -> String { "\(point.x.rounded(places: 1).plain) \(point.y.rounded(places: 1).plain)" }
    let radius = (Self.dotRadius - Self.lineWidth / 2).rounded(places: 1) - 0.1
    let rings = dots.map { "M\(spelled($0 - Point(0, radius)))a\(spelled(Point(radius, radius))) 0 1 0 .01 0z" }
    return [
      "path": (lines.map { "M" + $0.map(spelled).joined(separator: "L") } + rings).joined().host,
      "side": Self.side.host, "width": Self.lineWidth.host,
    ]
  }
}

extension PlacedMark.Spot: Hostable {
  var host: HostValue { ["sheet": sheet.host, "page": page.host, "x": (point?.x).host, "y": (point?.y).host] }
}

extension PlacedMark.Reading: Hostable {
  var host: HostValue {
    ["band": (band?.name).host, "trend": trend.host, "measured": measured.host, "doubt": doubt.host]
  }
}

extension MarkComment: Hostable {
  var host: HostValue { ["author": author.host, "time": time.host, "text": text.host, "photo": photo.host] }
}

extension MarkPlace: Hostable {
  /// As a request to the server writes it.
  var host: HostValue {
    [
      "sheet": sheet.host, "page": page.host, "x": (point?.x).host, "y": (point?.y).host, "lon": (ground?.lon).host,
      "lat": (ground?.lat).host, "address": address.host, "edition": signature.words.host,
    ]
  }
}

extension MarkEntry {
  /// From a change in the outbox, with its time in milliseconds.
  init(waiting request: HostValue, legend: Legend) {
    self = MarkChange(request).entry(
      request["id"].plainText, to: request["mark"].plainText, by: request["author"].plainText,
      at: Timestamp(milliseconds: request["time"].double ?? 0), legend: legend)
  }
}

extension MarkEdit: Hostable {
  /// As a request to the server writes it.
  var host: HostValue {
    let members: [(String, HostValue)] = [
      ("mark", mark.host), ("kind", change.kind.host), ("text", change.text.host), ("status", change.status.host),
      ("seen", change.seen.host), ("place", change.place.host), ("heading", change.heading.host),
      ("ref", change.ref.host), ("photo", change.photo.host), ("removed", change.isRemoved.host),
      ("record", change.record.host), ("fields", HostValue(members: change.fields.map { ($0.name, $0.value.host) })),
    ]
    return HostValue(members: members.filter { !$0.1.isNull })
  }
}
