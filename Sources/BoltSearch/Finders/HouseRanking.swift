import BoltBase
import BoltPlaces

/// One sheet's showing of a house that may be the one asked for.
final class HouseCandidate {
  var hit: Hit
  let page: MapPage
  /// How much worse the street that was asked for fits than the best road does.
  var cost: Double
  /// False for an address point on a sheet that prints numbers, but not this one.
  let isLabeled: Bool
  /// How sure it is once the cross streets speak for it and for no other.
  var certaintyIfSingledOut = Certainty.possible

  /// From this cost on, the number more probably belongs to another street.
  static let misfit = 1.0
  /// A street that fits a number this much worse than its best is not worth showing.
  static let farfetched = 9.0

  init(hit: Hit, page: MapPage, cost: Double, isLabeled: Bool = true) {
    self.hit = hit
    self.page = page
    self.cost = cost
    self.isLabeled = isLabeled
  }

  var fitsStreet: Bool { cost < Self.misfit }

  /// In points. Zero where nothing tells.
  func distance(to other: HouseCandidate) -> Double {
    if let here = hit.spot, let there = other.hit.spot { return here.distance(to: there) }
    return hit.isOnSamePage(as: other.hit) ? hit.rect.center.distance(to: other.hit.rect.center) : 0
  }
}

/// One house, on each of the sheets that show it.
private struct House {
  var showings: [HouseCandidate]

  /// In points: how far apart two sheets may put one label.
  private static let sameSpot = 15.0

  var certaintyRank: Int { showings.map { $0.hit.certainty.rank }.min() ?? 0 }
  var cost: Double { showings.map { $0.cost }.min() ?? 0 }

  /// A sheet that shows more of a house's street may be sure of it, where another only finds no street better.
  func shareCertainty() {
    guard let sure = showings.first(where: { $0.hit.certainty == .likely }) else { return }
    for other in showings where other.certaintyIfSingledOut == .likely && other.hit.street == nil {
      other.hit.certainty = .likely
      other.hit.street = sure.hit.street
    }
  }

  func alreadyHas(_ other: HouseCandidate) -> Bool {
    showings.contains {
      $0.hit.isOnSamePage(as: other.hit) && $0.hit.rect.touches(other.hit.rect) && $0.hit.street == other.hit.street
    }
  }

  func isShownAgain(by other: HouseCandidate) -> Bool {
    guard let here = showings[0].hit.spot, let there = other.hit.spot else { return false }
    return here.distance(to: there) < Self.sameSpot && !showings.contains { $0.hit.isOnSamePage(as: other.hit) }
  }
}

extension [HouseCandidate] {
  /// Keeps the sheets that show one house together, the owner first, and puts the surest house before the others.
  var rankedHits: [Hit] {
    for house in houses { house.shareCertainty() }
    let houses = houses.sorted { ($0.certaintyRank, $0.cost) < ($1.certaintyRank, $1.cost) }
    // Once one house fits the street, those that fit other streets better are only noise.
    var costLimit = Double.infinity
    if houses.contains(where: { $0.certaintyRank < Certainty.possible.rank }) {
      costLimit = HouseCandidate.misfit
    } else if houses.contains(where: { $0.cost < HouseCandidate.misfit }) {
      costLimit = HouseCandidate.farfetched
    }
    return houses.filter { $0.cost < costLimit }.flatMap { house in house.showings.map { $0.hit } }
  }

  private var houses: [House] {
    func order(_ candidate: HouseCandidate) -> (Int, Double, String, Double) {
      let ownership = candidate.page.ownership(of: candidate.hit.rect.center)
      return (candidate.isLabeled ? 0 : 1, ownership, candidate.hit.sheet, candidate.hit.rect.x0)
    }
    var houses: [House] = []
    for candidate in sorted(by: { order($0) < order($1) }) where !houses.contains(where: { $0.alreadyHas(candidate) }) {
      if let same = houses.firstIndex(where: { $0.isShownAgain(by: candidate) }) {
        houses[same].showings.append(candidate)
      } else {
        houses.append(House(showings: [candidate]))
      }
    }
    return houses
  }
}

/// From the most favorable to the least.
enum CrossStreetFit: Comparable {
  /// Two of them meet the house's street, one on each side of it.
  case between
  case near
  case unknown
  case contradicted
}

extension [HouseCandidate] {
  /// Keeps the one house that the cross streets speak for, if there is one. Returns what they say of the surest.
  mutating func weigh(by fit: (HouseCandidate) -> CrossStreetFit) -> CrossStreetFit {
    let rivals = houses.filter { $0.cost < HouseCandidate.misfit }.sorted { $0.certaintyRank < $1.certaintyRank }
    let verdicts = rivals.map { fit($0.showings[0]) }
    guard let best = verdicts.min(), let chosen = verdicts.firstIndex(of: best) else { return .unknown }
    let areOthersRuledOut = verdicts.indices.allSatisfy { $0 == chosen || verdicts[$0] == .contradicted }
    // One street nearby chooses between two houses, but does not make a doubtful one sure.
    let isChosenByOne = best == .near && rivals.count > 1 && areOthersRuledOut
    let singlesOut = isChosenByOne || (best == .between && verdicts.count { $0 == best } == 1)
    guard singlesOut else { return verdicts[0] }
    self = rivals[chosen].showings
    for showing in self where showing.hit.certainty == .possible && showing.certaintyIfSingledOut != .possible {
      showing.hit.certainty = showing.certaintyIfSingledOut
      showing.hit.street = showing.hit.ownStreet ?? showing.hit.street
    }
    return best
  }
}
