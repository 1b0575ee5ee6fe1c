import BoltBase

/// Finds the places that lie too far from a town to belong to it, such as a point whose latitude has lost a digit.
enum Strays {
  /// In meters: a place this far from every other is a stray.
  static let alone = 5000.0
  /// In meters: so is a group that a gap of about this width parts from the largest.
  private static let apart = 50_000.0

  /// Their positions. There are none where that would leave nothing.
  static func among(_ places: [LonLat]) -> Set<Int> {
    let strays = loners(among: places).union(outliers(among: places))
    return strays.count < places.count ? strays : []
  }

  private struct Bucket: Hashable { let column: Int, row: Int }

  /// The positions of the places in each square of about `side` meters.
  private static func buckets(of places: [LonLat], side: Double) -> [Bucket: [Int]] {
    let meters = LonLat(lon: 0, lat: min(80, abs(places.sample(1000).map(\.lat).median ?? 0))).metersPerDegree
    return Dictionary(grouping: places.indices) {
      Bucket(column: (places[$0].lon * meters.x / side).whole, row: (places[$0].lat * meters.y / side).whole)
    }
  }

  private static func around(_ bucket: Bucket, within steps: Int) -> [Bucket] {
    (-steps...steps).flatMap { column in
      (-steps...steps).map { Bucket(column: bucket.column + column, row: bucket.row + $0) }
    }
  }

  /// The units of one address share a place, and are no company for each other.
  private static func loners(among places: [LonLat]) -> Set<Int> {
    let buckets = buckets(of: places, side: alone / 2)
    let lone = buckets.filter { bucket, members in
      let own = places[members[0]]
      guard members.allSatisfy({ places[$0] == own }) else { return false }
      return !around(bucket, within: 3).contains {
        buckets[$0]?.contains { places[$0] != own && places[$0].meters(to: own) <= alone } == true
      }
    }
    return Set(lone.values.joined())
  }

  private static func outliers(among places: [LonLat]) -> [Int] {
    var left = buckets(of: places, side: apart)
    var reached = left.max { ($0.value.count, $1.value[0]) < ($1.value.count, $0.value[0]) }.map { [$0.key] } ?? []
    while let bucket = reached.popLast() {
      if left.removeValue(forKey: bucket) != nil { reached += around(bucket, within: 1) }
    }
    return Array(left.values.joined())
  }
}
