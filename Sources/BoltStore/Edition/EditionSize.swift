import BoltBase
import BoltTables

/// How much an edition holds, by which an export that was cut short is told from one that has changed.
package struct EditionSize: Codable, Equatable, Sendable {
  package var sheets = 0
  /// Of the tables that lie in the binder. One that cannot be read holds nothing.
  var addressPoints = 0, centerlineMeters = 0

  /// So many may go without it being taken for an accident, unless they are most.
  private static let harmlessCount = 2
  private static let harmlessShare = 0.1, harmlessShareOfTable = 0.25

  package init() {}

  package init(of loader: EditionLoader) throws { try self.init(of: loader.folder, on: loader) }

  /// What lies outside the sheets of `maps`, or confirms no house, does not count.
  package init(of folder: BinderFolder, on maps: EditionLoader) throws {
    self = try maps.load(.index).withMapEvidence { EditionSize(of: folder, by: $0) }
  }

  private init(of folder: BinderFolder, by map: MapEvidence) {
    let settings = folder.settings
    func isNear(_ place: LonLat) -> Bool { map.area?.contains(place.asPoint) ?? true }
    sheets = folder.listing.sheets.count
    if let file = settings.addresses, folder.pathWithin(of: file.path) != nil {
      addressPoints =
        (try? file.read(by: map, limit: settings.limits.addressPoints))?.points.count {
          $0.doubt == nil && isNear($0.place)
        } ?? 0
    }
    if let file = settings.centerlines, folder.pathWithin(of: file.path) != nil {
      let lines =
        (try? file.read(by: map, limit: settings.limits.centerlines))?.lines.filter {
          $0.places.contains(where: isNear)
        } ?? []
      centerlineMeters =
        lines.flatMap { zip($0.places, $0.places.dropFirst()) }.reduce(0) { $0 + $1.0.meters(to: $1.1) }.whole
    }
  }

  /// Of sheets, or of the rows of a list of hydrants.
  package static func areTooMany(missing: Int, of count: Int) -> Bool {
    missing * 2 > count || (missing > harmlessCount && Double(missing) > Double(count) * harmlessShare)
  }

  /// In words, each table of which much is gone.
  package func tableLosses(since old: EditionSize) -> [String] {
    func hasLostMuch(_ now: Int, of before: Int) -> Bool {
      Double(before - now) > Double(before) * Self.harmlessShareOfTable
    }
    func kilometers(_ meters: Int) -> String { (Double(meters) / 1000).rounded(places: 1).plain }
    return [
      hasLostMuch(addressPoints, of: old.addressPoints)
        ? "\(addressPoints.counted("usable address point")), where there were \(old.addressPoints)" : nil,
      hasLostMuch(centerlineMeters, of: old.centerlineMeters)
        ? "\(kilometers(centerlineMeters)) km of centerlines, where there were \(kilometers(old.centerlineMeters))"
        : nil,
    ].compactMap { $0 }
  }

  /// The same with the sheets.
  package func losses(since old: EditionSize) -> [String] {
    let lacksSheets = Self.areTooMany(missing: old.sheets - sheets, of: old.sheets)
    return (lacksSheets ? ["\(sheets.counted("sheet")), where there were \(old.sheets)"] : []) + tableLosses(since: old)
  }
}
