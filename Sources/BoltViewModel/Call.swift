import BoltBase
import BoltMarks
import BoltPlaces
import BoltRouting
import BoltSearch

/// The place that a crew is going to, with all that its card says.
package final class Call {
  package struct Hydrant {
    let nearby: NearbyMark
    /// From 1 for those that are offered, on the card and on the map alike.
    package let number: Int?
  }

  package struct Note {
    package let placed: PlacedMark
    /// "At 216 CEDAR ST", where it is not the call's own.
    let whose: String?
    package let location: String
    /// It comes before the route and the hydrants.
    let isUrgent: Bool
    /// It helps a crew that has arrived to get in.
    let isForEntry: Bool
    let isForPaper: Bool
    let plan: PlanSummary?
  }

  let hit: Hit
  /// "Between 2ND AVE and 3RD AVE".
  let crossStreets: String?
  package let notes: [Note]
  /// The nearest first, with those that a crew may see before them and must pass by.
  let hydrants: [Hydrant]
  let hydrantHeading: String?
  let hydrantWarnings: [String]
  /// For a street on which the book has no numbers.
  let streetWarning: String?
  let briefing: Briefing
  var guidance: Guidance
  let plane: RoadPlane?

  /// A crew goes to these for help or for water, and not to a fire.
  private static let errands = [MarkKind.waterSource, MarkKind.medicalCenter, MarkKind.exit, MarkKind.defibrillator]

  /// `markKind` is that of the mark which the hit stands for, if it does.
  init(
    _ hit: Hit, markKind: String?, fromStation: Result<Route, BoltError>?, streetSheets: [String]?,
    in gazetteer: Gazetteer, on map: MarkMap,
    inFeet: Bool
  ) {
    let briefing = Briefing(for: hit, in: gazetteer, on: map)
    let isOnePlace = hit.kind != .street
    let network = isOnePlace ? map.roads : nil
    self.hit = hit
    self.briefing = briefing
    streetWarning = streetSheets.map {
      "No house numbers on this street, which is on \($0.listed()). The route and the water are for the circled spot."
    }
    plane = network?.plane
    crossStreets = hit.kind == .address || hit.kind == .block ? network?.crossStreets(of: hit) : nil
    notes = briefing.notes.map { note in
      let whose = note.owner.inWords
      let direct = whose == nil ? nil : note.nearby?.directions(inFeet: inFeet)
      return Note(
        placed: note.placed, whose: whose, location: direct ?? note.location(inFeet: inFeet),
        isUrgent: note.isUrgent, isForEntry: note.placed.mark.kind == MarkKind.keyBox && whose == nil,
        isForPaper: note.isForPaper || note.isUrgent && PrePlan(note.placed.mark) != nil,
        plan: note.plan)
    }
    let isErrand = markKind.map(Self.errands.contains) ?? false
    let needsWater = isOnePlace && !isErrand
    hydrants = needsWater ? Self.numbered(briefing.hydrants) : []
    hydrantHeading = needsWater ? Self.heading(of: briefing, on: map) : nil
    let unplacedCount = briefing.unplacedHydrants.count
    let unplaced = unplacedCount > 0 ? ["\(unplacedCount.counted("unplaced hydrant")) may be nearer; see Marks."] : []
    hydrantWarnings =
      needsWater ? [hit.caveat].compactMap { $0 } + briefing.hydrantWarnings(inFeet: inFeet) + unplaced : []
    var router: Router?
    if isOnePlace, case .success(let found) = map.router(inFeet: inFeet) { router = found }
    guidance = Guidance(to: hit, fromStation: fromStation, router: router)
  }

  func follow(_ fix: Fix?) { guidance.follow(fix) }

  /// The one to lay from: `wanted` as long as it is offered, or else the first that no other engine has taken.
  package func hydrant(chosen wanted: String?, among engines: Engines? = nil) -> Hydrant? {
    let offered = hydrants.filter { $0.number != nil }
    return offered.first { $0.nearby.placed.mark.id == wanted } ?? offered.first {
      engines?.isOwn($0.nearby.placed.mark) == true
    }
      ?? offered.first { engines?.takers(of: $0.nearby.placed.mark).isEmpty == true } ?? offered.first
  }

  /// Those that the first view holds besides the house.
  var hydrantsToShow: [NearbyMark] {
    hydrants.filter { $0.number != nil && $0.nearby.distance.meters < Briefing.farthestHydrant }.map { $0.nearby }
  }

  /// Those that are offered keep their order, and each of the others stands before the first that is farther.
  private static func numbered(_ found: NearestMarks) -> [Hydrant] {
    var hydrants = (found.waterSources + found.usable).enumerated().map { Hydrant(nearby: $1, number: $0 + 1) }
    for near in found.passedOver + found.nearerInLine {
      let position = hydrants.firstIndex { $0.nearby.metersToGo > near.metersToGo } ?? hydrants.count
      hydrants.insert(Hydrant(nearby: near, number: nil), at: position)
    }
    return hydrants
  }

  private static func heading(of briefing: Briefing, on map: MarkMap) -> String {
    if !briefing.hydrants.waterSources.isEmpty { return "No hydrant is near: other water first" }
    if !briefing.hydrants.usable.isEmpty {
      return briefing.hydrants.areByRoad ? "Hydrants by hose lay" : "Hydrants in a straight line"
    }
    if map.lookup(MarkKind.hydrant, .everywhere).isEmpty { return "No hydrant data in this binder" }
    return briefing.canMeasure ? "No working hydrant is known" : "Hydrants cannot be measured: this sheet has no scale"
  }
}

extension Call {
  /// An older call is one that nobody has cleared, and a search takes its place.
  package static func isRecent(_ opened: Timestamp, at now: Timestamp) -> Bool {
    now.seconds - opened.seconds < 6 * Timestamp.hour
  }
}
