import BoltLayout
import BoltSystem

extension MapSeries {
  /// Stands for all that its sheets draw, whatever their links and bytes.
  package var drawingHash: String {
    let pages = sheets.flatMap { sheet in sheet.info.pages.map { "\(sheet.name) \($0.mapHash) \($0.marginHash)" } }
    return String(SHA256.hex(of: pages.joined(separator: "\n")).prefix(16))
  }
}
