import BoltBase
import BoltMarks
import BoltPlaces
import BoltRouting
import BoltSearch

/// A page has one thread.
nonisolated(unsafe) let tablet = Tablet()

/// The module's one entrance. `CoreQuestions` in Sources/Web/scripts/data.d.ts gives the shape of each.
@_expose(wasm, "answer") @_cdecl("answer") public func answer(_ name: Int32, _ question: Int32) -> Int32 {
  let name = HostValue(handle: name).plainText
  let question = HostValue(handle: question)
  let answer =
    loading(name, question) ?? searching(name, question) ?? aboutMarks(name, question) ?? aboutPlaces(name, question)
    ?? aboutCall(name, question) ?? aboutLists(name, question) ?? aboutFleet(name, question)
    ?? aboutSurveys(name, question) ?? aboutForms(name, question)
  return (answer ?? .null).handle
}

/// Each says whether it could read what it was given.
private func loading(_ name: String, _ question: HostValue) -> HostValue? {
  func take<Value: Packable>(_ use: (Value) -> Void) -> HostValue {
    (Value(packed: question.bytes).map(use) != nil).host
  }
  switch name {
  case "openEdition": return take { (edition: TabletEdition) in tablet.open(edition) }
  case "openIndex": return take { (lists: PlaceLists) in tablet.open(lists) }
  case "openMarks": return take { (part: MarkPart) in tablet.marks.setSaved(part) }
  case "useFeet":
    tablet.usesFeet = question.isTrue
    return true.host
  case "setPositions":
    for position in question.items.compactMap({ VehiclePosition($0) }) {
      tablet.positions[VehiclePosition.key(of: position.unit)] = position
    }
    return true.host
  case "setWaiting":
    tablet.marks.setWaiting(question.items.map { MarkEntry(waiting: $0, legend: tablet.legend) })
    return true.host
  default: return nil
  }
}

private func searching(_ name: String, _ question: HostValue) -> HostValue? {
  switch name {
  case "search":
    let options = SearchOptions(
      sheet: question["sheet"].string, isPrefix: question["prefix"].isTrue,
      limit: question["limit"].int ?? SearchOptions.usualLimit)
    return tablet.search(question["text"].plainText, options: options, at: .now).host
  case "destination": return tablet.destination(of: question.plainText, at: .now).host
  case "sourceChange": return tablet.change(toSource: question.plainText, at: .now).host
  case "searchGuides": return tablet.searchGuides(question.plainText).host
  case "phoneNumbers": return tablet.phoneNumbers.host
  case "review": return SearchResult(question).host
  default: return nil
  }
}

private func aboutMarks(_ name: String, _ question: HostValue) -> HostValue? {
  let screen = MarkScreen(tablet: tablet)
  let map = tablet.map(at: .now)
  switch name {
  case "mark": return tablet.marks[question.plainText].map { screen.value(of: map.placed($0.mark)) }.host
  case "notesOnSheet":
    return tablet.marks(onSheet: question.plainText, at: .now).filter { !$0.isHydrant }.map(screen.value).host
  case "generalNotices": return map.generalNotices().map(screen.value).host
  case "unplaced": return map.unplaced().map(screen.value).host
  case "kinds": return screen.kinds(in: tablet.legend)
  case "isAddress": return (AddressMark.address(in: question.plainText) != nil).host
  case "photos": return tablet.marks.photos.host
  case "age": return Timestamp(milliseconds: question.double ?? 0).age(at: .now).host
  default: return nil
  }
}

func page(_ value: HostValue) -> MapPage? {
  tablet.sheets.page(value["page"].int ?? 1, ofSheet: value["sheet"].plainText)
}

/// `stage` is the whole page that is shown, or null for the surface.
private func aboutPlaces(_ name: String, _ question: HostValue) -> HostValue? {
  let stage = tablet.stage(page(question["stage"]))
  let screen = StageScreen(tablet: tablet, stage: stage)
  switch name {
  case "placeAt":
    guard let page = page(question), let point = Point(question), page.bounds.contains(point) else { return .null }
    return tablet.map(at: .now).drawings.place(on: page, at: point).host
  case "surface":
    return [
      "bounds": tablet.surface.bounds.host, "widestView": tablet.surface.widestView.host,
      "finestScale": tablet.surface.finestScale.host,
    ]
  case "isOnSurface": return (page(question).map(tablet.surface.has) ?? false).host
  case "pieces":
    tablet.surface.zoom = question["scale"].double ?? .infinity
    return screen.pieces(in: Rect(question["view"])).host
  case "spotAt": return Point(question).flatMap { screen.spot(at: $0, in: Rect(question["view"])) }.host
  case "pointOf":
    return page(question).flatMap { page in Point(question).flatMap { stage.point(of: $0, on: page) } }.host
  case "pins": return screen.pins(in: Rect(question["view"]), hiding: question["hidden"].items.map { $0.plainText })
  case "pinOffsets":
    let layout = screen.layout(
      in: Rect(question["view"]), house: Point(question["house"]), step: question["step"].double ?? 0)
    let pins = question["pins"].items.map { (point: Point($0) ?? Point(), isAtAddress: $0["isAtAddress"].isTrue) }
    return layout.offsets(of: pins).map { offset -> HostValue in ["right": offset.right.host, "up": offset.up.host] }
      .host
  case "bearing":
    let spot = page(question).flatMap { page in Point(question).map { OnPage($0, on: page) } }
    return Point(question["step"]).map { stage.bearing(of: $0, from: spot) }.host
  case "position": return screen.position
  case "callOnMap":
    return tablet.call.map { screen.drawing(of: $0, chosen: question["hydrant"].string, among: engines(question)) }.host
  case "spotsShowing": return (LonLat(question).map(tablet.sheets.spots) ?? []).host
  default: return nil
  }
}

/// The device is known by its vehicle, or else by the name that it signs with.
private func engines(_ question: HostValue) -> Engines? {
  let own = tablet.marks[question["vehicle"].plainText]?.mark.shortName ?? question["author"].plainText.trimmed.nonEmpty
  return tablet.marks[question["incident"].plainText].map {
    Engines(on: $0.mark, own: own, map: tablet.map(at: .now), inFeet: tablet.usesFeet)
  }
}

private func aboutCall(_ name: String, _ question: HostValue) -> HostValue? {
  let screen = CallScreen(tablet: tablet)
  switch name {
  case "openCall":
    tablet.openCall(question.isNull ? nil : Hit(question), at: .now)
    return tablet.call.map(screen.card).host
  case "rehearse":
    tablet.rehearse(at: .now)
    return true.host
  case "setFix":
    let fix = LonLat(question).map {
      Fix($0, accuracy: question["accuracy"].double ?? 0, heading: question["heading"].double)
    }
    let isMoving = fix?.isMoving(at: question["speed"].double, after: tablet.fix) ?? false
    tablet.fix = fix
    return isMoving.host
  case "isRecentCall": return Call.isRecent(Timestamp(milliseconds: question.double ?? 0), at: .now).host
  case "distance": return Distance(meters: question.double ?? 0).inWords(inFeet: tablet.usesFeet).host
  case "drive": return tablet.call.map { screen.drive($0.guidance) }.host
  case "dispatched":
    return tablet.dispatched(question["incident"].plainText, knownPlace: question["knownPlace"].string, at: .now).map(
      screen.dispatched
    ).host
  case "incidentOfCall": return (tablet.incidentOfCall(at: .now)?.id).host
  case "water": return tablet.call.map { screen.water(of: $0, among: engines(question)) }.host
  case "otherEngines": return (tablet.call.flatMap { engines(question)?.others(around: $0.hit) } ?? []).host
  case "respond": return (engines(question)?.respond() ?? []).host
  case "takeHydrant": return (engines(question)?.take(tablet.marks[question["hydrant"].plainText]?.mark) ?? []).host
  case "fireAt":
    return page(question).flatMap { page in
      Point(question).map { tablet.fire(at: $0, on: page, near: question["title"].plainText) }
    }.host
  case "streetWithoutNumbers": return tablet.streetWithoutNumbers(in: SearchResult(question)).host
  case "ownUnit": return (tablet.marks[question.plainText]?.mark.ref).host
  default: return nil
  }
}
