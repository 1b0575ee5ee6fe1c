import BoltBase
import BoltSystem

/// An area of a page, and where on the ground it lies.
struct Viewport {
  /// On the page as displayed.
  let box: Rect
  let georeference: Result<Georeference, FileError>

  private static let impossible = FileError("its georeferencing holds impossible coordinates", "")
  /// How far the fit may miss a control point, as a share of the map's longer side.
  private static let mostMisfit = 0.02

  var isUsable: Bool { (try? georeference.get()) != nil }

  /// `locate` gives the points' places on WGS 84.
  private static func fit(_ points: [Point], isGeographic: Bool, locate: () throws -> [LonLat])
    -> Result<Georeference, FileError>
  {
    let places: [LonLat]
    do { places = try locate() } catch {
      guard let failure = error as? BoltError else { return .failure(FileError(wrapping: error)) }
      return .failure(FileError("its georeferencing cannot be used: \(failure.cause)", failure.remedy))
    }
    guard let fitted = Georeference(points: points, places: places, isGeographic: isGeographic) else {
      return .failure(impossible)
    }
    // Control points that no map could share, such as corners in the wrong order, must not place anything.
    let span = Rect(enclosing: points)
    let slack = mostMisfit * max(span.width, span.height)
    let agree = zip(points, places).allSatisfy { point, place in fitted.point(of: place).distance(to: point) <= slack }
    return agree ? .success(fitted) : .failure(impossible)
  }
}

// MARK: ISO 32000

extension Viewport {
  private static let unitSquare = [Point(0, 0), Point(0, 1), Point(1, 1), Point(1, 0)]

  /// From an entry of /VP. Nil if it is not about the ground.
  init?(standard viewport: PDFObject, geometry: PageGeometry) {
    let measure = viewport["Measure"]
    let corners = viewport["BBox"].points
    // Latitude comes first.
    let places = measure["GPTS"].points.map { LonLat(lon: $0.y, lat: $0.x) }
    guard corners.count == 2, !places.isEmpty else { return nil }

    // Fractions of the box in the order it was written: ArcMap writes it top first.
    let choices = [measure["LPTS"].points, measure["Bounds"].points, Self.unitSquare]
    let fractions = choices.first { $0.count == places.count } ?? []
    let start = corners[0]
    let size = corners[1] - start
    let points = fractions.map { geometry.toDisplay(start + Point($0.x * size.x, $0.y * size.y)) }

    let system = measure["GCS"]
    let description = system["WKT"].text ?? ""
    let isGeographic = description.isEmpty ? system["Type"].name == "GEOGCS" : description.hasPrefix("GEOG")
    box = geometry.toDisplay(Rect(enclosing: corners))
    let datum = Datum(wellKnownText: description, code: system["EPSG"].looseNumber?.whole)
    georeference = Self.fit(points, isGeographic: isGeographic) { try datum.onWGS84(places) }
  }
}

// MARK: LGIDict

extension Viewport {
  /// From an entry of /LGIDict.
  init?(older entry: PDFObject, geometry: PageGeometry) {
    guard entry.isDictionary else { return nil }
    let neatline = entry["Neatline"].points
    let area = neatline.count >= 2 ? Rect(enclosing: neatline) : geometry.crop
    box = geometry.toDisplay(area)
    georeference = Self.georeference(of: area, from: entry, geometry: geometry)
  }

  /// `area` is in the page's own coordinates.
  private static func georeference(of area: Rect, from entry: PDFObject, geometry: PageGeometry)
    -> Result<Georeference, FileError>
  {
    guard let toMap = Transform(entry["CTM"].numbers) ?? registration(entry["Registration"]) else {
      return .failure(impossible)
    }
    let projection = OlderProjection(entry["Projection"])
    return fit(area.corners.map { geometry.toDisplay($0) }, isGeographic: projection.isGeographic) {
      try projection.places(of: area.corners.map { toMap($0) })
    }
  }

  /// Pairs of page and map positions. Two pairs fix an upright map.
  private static func registration(_ list: PDFObject) -> Transform? {
    let pairs = list.items.map(\.points).filter { $0.count == 2 }
    var page = pairs.map { $0[0] }
    var map = pairs.map { $0[1] }
    if pairs.count == 2 {
      page.append(Point(page[0].x, page[1].y))
      map.append(Point(map[0].x, map[1].y))
    }
    return Transform(fitting: page, to: map)
  }
}
