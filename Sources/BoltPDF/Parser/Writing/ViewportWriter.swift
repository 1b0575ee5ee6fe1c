import BoltBase

extension PDFDocument {
  /// As ISO 32000 has it. `corners` are those of the whole page, counterclockwise from the top left.
  func georeferenceFirstPage(corners: [LonLat]) {
    let places = corners.map { "\($0.lat.fixed(9)) \($0.lon.fixed(9))" }.joined(separator: " ")
    let source = """
      << /Type /Viewport /Measure << /Type /Measure /Subtype /GEO /GCS << /Type /GEOGCS /EPSG 4326 >>
      /Bounds [0 1 0 0 1 0 1 1] /LPTS [0 1 0 0 1 0 1 1] /GPTS [\(places)] >> >>
      """
    guard let viewport = parse(Array(source.utf8)) else { return }
    viewport["BBox"] = page(1)["MediaBox"]
    page(1)["VP"] = array([viewport])
  }
}
