import BoltJobs
import BoltLayout
import BoltSystem

extension Atlas {
  /// Stands for all that its sheets draw, whatever their links and bytes.
  package var drawingHash: String {
    let pages = sheets.flatMap { sheet in sheet.facts.pages.map { "\(sheet.name) \($0.mapHash) \($0.marginHash)" } }
    return String(SHA256.hex(of: pages.joined(separator: "\n")).prefix(16))
  }
}
