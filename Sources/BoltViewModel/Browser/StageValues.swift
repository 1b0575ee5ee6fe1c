import BoltBase
import BoltMarks
import BoltPlaces
import BoltRouting
import BoltSearch

/// What the browser draws on its map.
struct StageScreen {
  let tablet: Tablet
  let stage: Stage

  func pieces(in view: Rect) -> [HostValue] {
    shown(in: view).map { piece in
      let (page, way) = (piece.page, piece.toPlane)
      let holes = page.insets + tablet.printed.holes(in: piece) { tablet.surface.cells(under: piece) }
      return [
        "sheet": page.sheet.host, "page": page.number.host,
        "transform": [way.a, way.b, way.c, way.d, way.e, way.f].host,
        "outline": piece.outline.host, "holes": holes.host,
      ]
    }
  }

  func spot(at point: Point, in view: Rect) -> OnPage<Point>? {
    stage.page.map { OnPage(point, on: $0) } ?? tablet.surface.spot(at: point, under: shown(in: view))
  }

  private func shown(in view: Rect) -> [SeamlessMap.Piece] {
    tablet.surface.pieces(in: view, preferring: tablet.call?.hit.sheet)
  }

  func pins(in view: Rect, hiding hidden: [String]) -> HostValue {
    let (pins, isThinned) = stage.pins(in: view, hiding: hidden, at: .now)
    return ["pins": pins.map { pin($0.placed, at: $0.point) }.host, "isThinned": isThinned.host]
  }

  func layout(in view: Rect, house: Point?, step: Double) -> PinLayout {
    let names =
      stage.page.map(tablet.printed.streetNames)
      ?? shown(in: view).flatMap { piece in tablet.printed.streetNames(on: piece.page).map { piece.toPlane($0) } }
    return PinLayout(streetNames: names.filter(view.touches), house: house, step: step)
  }

  func pin(_ placed: PlacedMark, at point: Point, number: Int? = nil, opacity: Double = 1) -> HostValue {
    let band = placed.isAvailable ? placed.readings.first?.band?.name : nil
    let facing = placed.mark.heading.map { heading in
      placed.ground.flatMap { stage.step(toward: heading, from: $0) } ?? Point(degrees: 90 - heading)
    }
    return [
      "id": placed.mark.id.host, "title": placed.title.host, "point": point.host, "number": number.host,
      "badge": MarkScreen(tablet: tablet).badge(placed.symbol, color: placed.color),
      "caption": (placed.mark.kind == MarkKind.vehicle ? placed.mark.ref : band).host, "facing": facing.host,
      "opacity": opacity.host,
      "isCrossedOut": placed.isCrossedOut.host, "isWarning": placed.kind.isWarning.host,
      "isWaiting": tablet.marks.isWaiting(placed.mark.id).host, "isAtAddress": (placed.mark.place.address != nil).host,
    ]
  }

  /// `ahead` is a meter the way that the device moves, or northward.
  var position: HostValue {
    guard let fix = tablet.fix, let point = stage.point(of: fix.place),
      let step = stage.step(toward: fix.heading ?? 0, from: fix.place)
    else { return .null }
    return ["point": point.host, "ahead": step.host]
  }

  func drawing(of call: Call, chosen: String?, among engines: Engines?) -> HostValue {
    func lines(_ line: [Point]?) -> HostValue {
      (line.flatMap { line in call.plane.map { stage.lines(line, in: $0) } } ?? []).host
    }
    let (hit, hydrant) = (call.hit, call.hydrant(chosen: chosen, among: engines)?.nearby)
    let house = tablet.sheets.page(hit.page, ofSheet: hit.sheet).flatMap { stage.point(of: hit.site, on: $0) }
    let hydrants = call.hydrants.compactMap { hydrant in
      stage.point(of: hydrant.nearby.placed).map { pin(hydrant.nearby.placed, at: $0, number: hydrant.number) }
    }
    let notes = call.notes.filter { $0.isUrgent || $0.isForEntry }.compactMap { note in
      stage.point(of: note.placed).map { pin(note.placed, at: $0) }
    }
    return [
      "house": house.host, "pins": (hydrants + notes).host, "chosen": (hydrant?.placed.mark.id).host,
      "around": call.hydrantsToShow.compactMap { stage.point(of: $0.placed) }.host,
      "route": lines(call.guidance.lineAhead), "lay": lines(hydrant?.lay?.lineClearOfHouse),
    ]
  }
}

extension Point: Hostable {
  var host: HostValue { [x, y].host }
}
