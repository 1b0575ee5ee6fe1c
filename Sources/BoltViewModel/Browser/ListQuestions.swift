import BoltBase
import BoltMarks
import BoltPlaces
import BoltRouting
import BoltSearch

/// Lists of marks, the way to one, water levels, and what is new.
func aboutLists(_ name: String, _ question: HostValue) -> HostValue? {
  let map = tablet.map(at: .now)
  var placed: PlacedMark? { tablet.marks[question.plainText].map { map.placed($0.mark) } }
  switch name {
  case "list": return rows(of: list(question), question)
  case "listAsCSV":
    let marks = saved(list(question), on: map)
    return CSV.file(marks, PlacedMark.columns(for: marks)).host
  case "listAsGeoJSON": return geoJSON(saved(list(question), on: map))
  case "listAsPins": return pins(of: list(question), question)
  case "nearest":
    guard let origin = origin(question),
      let (near, isByRoad) = tablet.nearest(
        question["kind"].plainText, to: origin, onFloor: question["floor"].string?.nonEmpty.map { Floor($0) }, at: .now)
    else { return .null }
    return [
      "id": near.placed.mark.id.host, "isByRoad": isByRoad.host, "origin": origin.title.host,
      "way": near.directions(inFeet: tablet.usesFeet).host, "floor": near.placed.mark[field: MarkField.floor].host,
    ]
  case "wayTo":
    return placed.flatMap(tablet.way).map { way -> HostValue in
      ["bearing": way.bearing.host, "words": way.directions(inFeet: tablet.usesFeet).host]
    }.host
  case "levels": return (placed.map { LevelHistory.all(of: $0, at: .now) } ?? []).host
  case "crossings": return NewsItem.crossings(on: map).host
  case "news":
    let vehicle = tablet.marks[question["vehicle"].plainText]?.mark
    return NewsItem.all(
      on: map, vehicle: vehicle, followed: question["followed"].string,
      watched: question["watched"].items.map { $0.plainText }
    ).host
  default: return nil
  }
}

func origin(_ question: HostValue) -> Hit? {
  let middle = question["middle"]
  return tablet.origin(orElse: page(middle).flatMap { page in Point(middle).map { OnPage($0, on: page) } })
}

private func list(_ question: HostValue) -> MarkList {
  MarkList(
    of: question["kind"].plainText, text: question["text"].plainText,
    filter: MarkList.Filter(rawValue: question["filter"].plainText) ?? .all,
    order: MarkList.Order(rawValue: question["order"].plainText) ?? .newest, from: origin(question), on: tablet,
    at: .now)
}

/// Whoever saves a list of key boxes means to have their codes, but a list of pre-plans is saved for its buildings.
private func saved(_ list: MarkList, on map: MarkMap) -> [PlacedMark] {
  list.rows.map { map.placed($0.mark) }.map { $0.publicPart ?? $0 }
}

private func rows(of list: MarkList, _ question: HostValue) -> HostValue {
  let (map, screen) = (tablet.map(at: .now), MarkScreen(tablet: tablet))
  let fleet = Fleet(on: map, inFeet: tablet.usesFeet)
  let rows = Array(list.rows.prefix(question["most"].int ?? 0)).map { row -> HostValue in
    let isVehicle = row.mark.kind == MarkKind.vehicle
    let state = isVehicle ? "\(fleet.readiness(of: row.mark)) · \(fleet.location(of: row.mark))" : nil
    return [
      "mark": screen.value(of: map.placed(row.mark)), "state": state.host,
      "way": (list.nearby(row)?.directions(inFeet: tablet.usesFeet)).host,
    ]
  }
  return ["rows": rows.host, "count": list.rows.count.host, "origin": (origin(question)?.title).host]
}

private func pins(of list: MarkList, _ question: HostValue) -> HostValue {
  let (map, stage) = (tablet.map(at: .now), tablet.stage(page(question["stage"])))
  let screen = StageScreen(tablet: tablet, stage: stage)
  return list.rows.map { map.placed($0.mark) }.compactMap { placed in
    stage.point(of: placed).map { screen.pin(placed, at: $0) }
  }.host
}

private func geoJSON(_ marks: [PlacedMark]) -> HostValue {
  let columns = PlacedMark.columns(for: marks).filter { $0.names != ["lon"] && $0.names != ["lat"] }
  let features = marks.map { placed -> HostValue in
    let geometry = placed.ground.map { place -> HostValue in ["type": "Point".host, "coordinates": place.asPoint.host] }
    let properties = HostValue(members: zip(columns, CSV.cells(of: placed, columns)).map { ($0.names[0], $1.host) })
    return ["type": "Feature".host, "geometry": geometry.host, "properties": properties]
  }
  return ["type": "FeatureCollection".host, "features": features.host]
}

extension CSV.Cell: Hostable {
  var host: HostValue {
    switch self {
    case .text(let text): text.host
    case .plain(let number): Double(decimal: number).host
    case .empty: .null
    }
  }
}

extension Sample: Hostable {
  var host: HostValue { [time.host, value.host].host }
}

extension LevelHistory: Hostable {
  var host: HostValue {
    let bands = scale.bands.map { band -> HostValue in
      ["from": band.from.host, "name": band.name.host, "color": (band.color?.hexColor).host]
    }
    return [
      "name": reading.field.name.host, "unit": reading.unit.host, "past": past.host, "forecast": forecast.host,
      "bands": bands.host, "outlook": outlook.host,
    ]
  }
}

extension NewsItem: Hostable {
  var host: HostValue {
    [
      "topic": topic.rawValue.host, "mark": mark.id.host, "heading": heading.host, "text": text.host, "key": key.host,
      "incident": incident.host, "spoken": spoken.host,
    ]
  }
}
