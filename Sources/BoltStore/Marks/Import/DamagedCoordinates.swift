import BoltBase
import BoltMarks

/// Gives rows back the places that a spreadsheet took from them, by losing a minus sign or rounding, where the mark that
/// they are shows what those were.
struct DamagedCoordinates {
  private var byNumber: [String: [LonLat]] = [:]
  private var byPlace: [LonLat: LonLat] = [:]

  /// About 10 m: enough to find a mark that a row without a number mirrors.
  private static let decimals = 4

  init(_ marks: [Mark]) {
    for mark in marks {
      guard let ground = mark.origin?.ground ?? mark.place.ground else { continue }
      byPlace[Self.coarse(ground)] = ground
      if let number = mark.ref { byNumber[AssetNumber.key(of: number), default: []].append(ground) }
    }
  }

  private static func coarse(_ place: LonLat) -> LonLat {
    LonLat(lon: place.lon.rounded(places: decimals), lat: place.lat.rounded(places: decimals))
  }

  func restore(_ rows: [MarkRow]) {
    guard !byPlace.isEmpty else { return }
    let isFine = rows.map { $0.ground.decimals.lon }.median ?? 0 >= Self.decimals
    for row in rows {
      guard let ground = original(of: row, isFine: isFine), ground != row.ground else { continue }
      row.ground = ground
      row.change.place = MarkPlace(ground: ground)
    }
  }

  /// In a table that `isFine`, a row that lies on a mark is that mark, whatever its number.
  private func original(of row: MarkRow, isFine: Bool) -> LonLat? {
    guard !isFine || byPlace[Self.coarse(row.ground)] == nil else { return nil }
    let mirrors = row.ground.withOtherSigns + [LonLat(lon: row.ground.lat, lat: row.ground.lon)]
    let key = row.change.ref.map(AssetNumber.key)
    let namesakes = key.flatMap { byNumber[$0] } ?? []
    // Two lists may both count from 1, so a small number tells only a place that is fine enough to be no other.
    let isTelling =
      key.map(AssetNumber.isDistinctive) == true || min(row.ground.decimals.lon, row.ground.decimals.lat) >= 2
    let fitting = namesakes.filter { known in ([row.ground] + mirrors).contains { $0.isRounding(of: known) } }
    if isTelling, fitting.count == 1 { return fitting[0] }
    // It may have been surveyed anew, and lost its sign too.
    return mirrors.first { mirror in
      byPlace[Self.coarse(mirror)] != nil
        || namesakes.contains { $0.meters(to: mirror) < 100 && $0.meters(to: row.ground) > 1000 }
    }
  }
}
