import BoltBase
import BoltJobs
import BoltLayout

/// The scale and the paper for a town whose maker names none.
struct PageChoice {
  let origin: LonLat

  /// In points. Nine houses in ten must be this far from the next, which is what a row of 6-point numbers takes.
  private static let tightPitch = 5.6
  /// In points: how far the usual house is from the next, in a city and where there is more room.
  private static let cityPitch = 8.5, openPitch = 18.0
  private static let cityScale = 2500.0, villageScale = 1800
  /// In meters: a house that is farther from the next leaves the scale free.
  private static let farApart = 250.0
  /// A town that takes more cells than this gets the larger paper.
  private static let mostSmallSheets = 12

  /// North America has its own paper, and scales of so many feet to the inch.
  var isInNorthAmerica: Bool { (-170 ... -50).contains(origin.lon) && origin.lat > 14 }

  private var scales: [Int] {
    isInNorthAmerica
      ? [1200, 1800, 2400, 3600, 4800, 6000, 9600, 12_000] : [1000, 1250, 1500, 2000, 2500, 4000, 5000, 7500, 10_000]
  }

  /// The smallest scale at which nearly every house has room. Plates take care of the rest.
  func scale(for houses: [Point]) -> Int {
    let sites = houses.distinct
    guard sites.count > 1 else { return scales[scales.count / 2 + 1] }
    let grid = SpatialGrid(side: Self.farApart / 4, boxes: sites.map { Rect(around: $0, side: 0) })
    let gaps = sites.sample(2000).map { site in
      let gaps = [Self.farApart / 8, Self.farApart].lazy.compactMap { reach in
        grid.items(near: site, within: reach).lazy.map { sites[$0].distance(to: site) }.filter { $0 > 0 && $0 <= reach }
          .min()
      }
      return gaps.first ?? Self.farApart
    }.sorted()
    func denominator(_ meters: Double, _ points: Double) -> Double { meters / points / Scale.metersPerPointOfPaper }
    let usual = gaps[gaps.count / 2]
    let limit = min(
      denominator(gaps[gaps.count / 10], Self.tightPitch),
      max(min(Self.cityScale, denominator(usual, Self.cityPitch)), denominator(usual, Self.openPitch)))
    return scales.last { Double($0) <= limit } ?? scales[0]
  }

  /// A village gets a larger scale where that takes no more cells.
  func enlarged(_ scale: Int, for points: [Point], on paper: Paper) -> Int {
    func cellCount(_ scale: Int) -> Int { BookGrid(paper: paper, scale: scale, over: points).cellCount(for: points) }
    let larger = scales.filter { Self.villageScale..<max(Self.villageScale, scale) ~= $0 }
    guard !larger.isEmpty, case let most = cellCount(scale) else { return scale }
    return larger.first { cellCount($0) <= most } ?? scale
  }

  func paper(for points: [Point], scale: Int) -> Paper {
    let (small, large): (Paper, Paper) = isInNorthAmerica ? (.letter, .tabloid) : (.a4, .a3)
    return BookGrid(paper: small, scale: scale, over: points).cellCount(for: points) <= Self.mostSmallSheets
      ? small : large
  }
}
