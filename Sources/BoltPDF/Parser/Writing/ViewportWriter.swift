import BoltBase

extension PDFDocument {
  /// As ISO 32000 has it. `corners` are counterclockwise from the top left of `frame`, or else of the whole page.
  /// Without a `projection`, in well-known text, the map is in plain degrees.
  func georeferenceFirstPage(corners: [LonLat], frame: Rect? = nil, projection: String? = nil) {
    let places = corners.map { "\($0.lat.fixed(9)) \($0.lon.fixed(9))" }.joined(separator: " ")
    let system = projection.map { "/PROJCS /WKT (\($0))" } ?? "/GEOGCS /EPSG 4326"
    let source = """
      << /Type /Viewport /Measure << /Type /Measure /Subtype /GEO /GCS << /Type \(system) >>
      /Bounds [0 1 0 0 1 0 1 1] /LPTS [0 1 0 0 1 0 1 1] /GPTS [\(places)] >> >>
      """
    guard let viewport = parse(Array(source.utf8)) else { return }
    viewport["BBox"] = frame.map { rect(PageGeometry(page(1)).toDisplay.inverse($0)) } ?? page(1)["MediaBox"]
    page(1)["VP"] = array([viewport])
  }
}
