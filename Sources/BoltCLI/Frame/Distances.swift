import BoltBase
import BoltKit

/// The flags that say how distances are measured and shown.
extension Invocation {
  func usesFeet(in binder: Binder) throws -> Bool? {
    guard let units = self["units"] else { return binder.settings.usesFeet }
    guard let isFeet = ["feet": true, "ft": true, "meters": false, "m": false][units.lowercased()] else {
      throw BoltError("--units \(units)", "it must be feet or meters")
    }
    return isFeet
  }

  /// In meters.
  func distance(_ name: String) throws -> Double? {
    try self[name].map { text in
      guard let distance = Distance(text) else {
        throw BoltError("--\(name) \(text)", "it must be a distance with its unit", "Write 500ft or 150m.")
      }
      return distance.meters
    }
  }

  func measuresByRoad() throws -> Bool {
    guard let way = self["by"] else { return false }
    guard let isByRoad = ["road": true, "line": false][way.lowercased()] else {
      throw BoltError("--by \(way)", "it must be road or line")
    }
    return isByRoad
  }
}

extension Option {
  static let by = Option("by", "WAY", "Measure by road, or in a straight line (default: line)")
}
