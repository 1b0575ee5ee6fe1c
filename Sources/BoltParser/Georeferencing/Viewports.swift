import BoltCore
import BoltModel

/// The georeferenced areas of a page, from ISO 32000's /VP or the older /LGIDict.
struct Viewports {
  struct Viewport {
    var box: Rect
    var georeference: Result<Georeference, Trouble>
  }

  /// The largest: the sheet's own map.
  private(set) var main: Viewport?
  private(set) var insets: [Rect] = []

  init(_ page: PDFObject, geometry: PageGeometry) {
    let standard = page["VP"].oneOrMany.compactMap { Self.standard($0, geometry) }
    let older = page["LGIDict"].oneOrMany.compactMap { Self.older($0, geometry) }
    let all = standard + older
    let largest = all.map(\.box.area).max() ?? 0
    let candidates = all.filter { $0.box.area >= 0.8 * largest }
    main = candidates.first { (try? $0.georeference.get()) != nil } ?? candidates.first
    insets = all.map(\.box).filter { $0.area < 0.8 * largest }.distinct
  }

  private static func standard(_ viewport: PDFObject, _ geometry: PageGeometry) -> Viewport? {
    let measure = viewport["Measure"]
    let box = viewport["BBox"].points
    let ground = measure["GPTS"].points
    guard box.count == 2, !ground.isEmpty else { return nil }
    let given = [
      measure["LPTS"].points, measure["Bounds"].points, [Point(0, 0), Point(0, 1), Point(1, 1), Point(1, 0)],
    ]
    // Fractions of the box in the order it was written: ArcMap writes it top first.
    let points = (given.first { $0.count == ground.count } ?? []).map {
      geometry.toDisplay(Point(box[0].x + $0.x * (box[1].x - box[0].x), box[0].y + $0.y * (box[1].y - box[0].y)))
    }
    let system = measure["GCS"]
    let description = system["WKT"].text ?? ""
    let isGeographic = description.isEmpty ? system["Type"].name == "GEOGCS" : description.hasPrefix("GEOG")
    let datum = Datum(describedBy: description)
    return Viewport(
      box: geometry.toDisplay(Rect(enclosing: box)),
      georeference: fit(points, ground.map { LonLat(lon: $0.y, lat: $0.x) }, datum, isGeographic: isGeographic))
  }

  private static func older(_ entry: PDFObject, _ geometry: PageGeometry) -> Viewport? {
    guard entry.isDictionary else { return nil }
    let neatline = entry["Neatline"].points
    let box = neatline.count >= 2 ? Rect(enclosing: neatline) : geometry.crop
    let projection = entry["Projection"]
    let kind = projection["ProjectionType"].text ?? projection["ProjectionType"].name ?? "none"
    let datum = Datum(code: projection["Datum"].text ?? "")
    func viewport(_ result: Result<Georeference, Trouble>) -> Viewport {
      Viewport(box: geometry.toDisplay(box), georeference: result)
    }
    guard let toMap = Transform(entry["CTM"].numbers) ?? registration(entry["Registration"]) else {
      return viewport(.failure(impossible))
    }
    let corners = box.corners.map { toMap($0) }
    let places: [LonLat]
    switch kind.uppercased() {
    case "GEOGRAPHIC": places = corners.map { LonLat(lon: $0.x, lat: $0.y) }
    case "UT":
      guard let zone = projection["Zone"].looseNumber?.whole, (1...60).contains(abs(zone)) else {
        return viewport(.failure(impossible))
      }
      let isSouth = zone < 0 || projection["Hemisphere"].text?.uppercased().hasPrefix("S") == true
      let meters = projection["Units"].text?.uppercased() == "FT" ? 0.3048 : 1
      places = corners.map { datum.place(utm: $0 * meters, zone: abs(zone), isSouth: isSouth) }
    default:
      return viewport(
        .failure(Trouble("its /LGIDict projection \(kind) is unsupported; only geographic and UTM are", "")))
    }
    return viewport(
      fit(box.corners.map { geometry.toDisplay($0) }, places, datum, isGeographic: kind.uppercased() != "UT"))
  }

  /// Pairs of page and map positions. Two pairs fix an upright map.
  private static func registration(_ list: PDFObject) -> Transform? {
    let pairs = list.items.map(\.points).filter { $0.count == 2 }
    var (page, map) = (pairs.map { $0[0] }, pairs.map { $0[1] })
    if pairs.count == 2 {
      page.append(Point(page[0].x, page[1].y))
      map.append(Point(map[0].x, map[1].y))
    }
    return Transform(fitting: page, to: map)
  }

  private static let impossible = Trouble("its georeferencing holds impossible coordinates", "")

  private static func fit(_ points: [Point], _ places: [LonLat], _ datum: Datum, isGeographic: Bool) -> Result<
    Georeference, Trouble
  > {
    guard let fitted = Georeference(points: points, places: places.map(datum.onWGS84), isGeographic: isGeographic)
    else { return .failure(impossible) }
    // Control points that no map could share, such as corners in the wrong order, must not place anything.
    let span = Rect(enclosing: points)
    let slack = 0.02 * max(span.width, span.height)
    let agree = zip(points, places).allSatisfy { fitted.point(of: datum.onWGS84($1)).distance(to: $0) <= slack }
    return agree ? .success(fitted) : .failure(impossible)
  }
}
