import BoltBase
import BoltJobs
import BoltSystem

/// How a page carries its `DeclaredMap`.
extension PDFObject {
  private static let key = "BOLT_Map"

  func declare(_ map: DeclaredMap) {
    self[Self.key] = document.stream(map.json(drawing: drawingHash(geometry: PageGeometry(self))).bytes)
  }

  /// Nil once anyone has edited, turned, cropped or drawn over the page. It is then read as any other.
  func declaredMap(geometry: PageGeometry) -> DeclaredMap? {
    guard let bytes = self[Self.key].data(decoded: true), let json = try? JSON(parsing: bytes),
      self["Annots"].items.allSatisfy({ $0["Subtype"].name == "Link" })
    else { return nil }
    return DeclaredMap(json, drawing: drawingHash(geometry: geometry))
  }

  private func drawingHash(geometry: PageGeometry) -> String {
    let shown = geometry.toDisplay
    let view = [shown.a, shown.b, shown.c, shown.d, shown.e, shown.f, geometry.bounds.x1, geometry.bounds.y1]
    let contents = self["Contents"].oneOrMany.flatMap { $0.data(decoded: true) ?? [] }
    return SHA256.hex(of: contents + view.map { String($0.whole) }.joined(separator: " ").utf8)
  }
}
