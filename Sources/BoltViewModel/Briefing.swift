import BoltBase
import BoltMarks
import BoltPlaces
import BoltRouting
import BoltSearch

/// What a crew should know of one house. The run sheet prints it, and the viewer's card shows it.
package struct Briefing {
  package struct Note {
    package let placed: PlacedMark
    /// Nil where it cannot be measured from the house.
    let nearby: NearbyMark?
    package let owner: MarkOwner

    /// In meters: nearer than this, a direction would mislead.
    private static let rightHere = 8.0

    /// It can hurt a crew or hold it up.
    var isUrgent: Bool {
      if let plan = PrePlan(placed.mark) { return plan.hazards != nil }
      guard !placed.mark.place.isNowhere else { return !placed.mark.hasLowPriority }
      return Briefing.urgency(of: placed) <= Briefing.urgentKinds.count && placed.mark.kind != MarkKind.keyBox
    }

    /// It leads the card.
    package var isOwnPlan: Bool { placed.mark.kind == MarkKind.prePlan && owner == .thisHouse }

    /// Paper gets lost, so it says of another house's private mark only that there is one. A danger is always told.
    package var isForPaper: Bool { !placed.kind.isPrivate || placed.kind.isWarning || owner == .thisHouse }

    package func location(inFeet: Bool?) -> String {
      if let nearby { return nearby.distance.meters < Self.rightHere ? "Here" : nearby.directions(inFeet: inFeet) }
      if let spot = placed.spots.first { return "On \(spot.sheet)" }
      return placed.unplacedFrom.map { "UNPLACED, was on \($0)" } ?? "Area-wide"
    }
  }

  /// False where there is neither georeferencing nor a scale.
  package let canMeasure: Bool
  /// By road, where the roads are known.
  package private(set) var hydrants = NearestMarks()
  /// One of them may be nearer.
  package let unplacedHydrants: [PlacedMark]
  /// Alerts and hazards first.
  package let notes: [Note]
  package let marksOnPage: [PlacedMark]
  /// By the id of a hydrant or a water source: "Northeast corner of CEDAR ST and 2ND AVE".
  private var roadsides: [String: String] = [:]

  /// In meters: a hydrant farther off is left out of the first view, and suggests that the list has a gap here.
  static let farthestHydrant = 600.0
  private static let hydrantCount = 3
  /// In meters: marks farther than this from an address are not about it.
  private static let neighborhood = 100.0
  private static let urgentKinds = [MarkKind.alert, MarkKind.hazard, MarkKind.closure, MarkKind.keyBox]

  package init(for hit: Hit, in gazetteer: Gazetteer, on map: MarkMap) {
    // A street is no one place.
    canMeasure = hit.kind != .street && map.canMeasure(from: hit)
    if canMeasure {
      hydrants = map.nearestByRoad(MarkKind.hydrant, to: hit, limit: Self.hydrantCount)
      hydrants.passedOver = Array(hydrants.passedOver.prefix(Self.hydrantCount))
      hydrants.waterSources = map.waterSources(for: hit, insteadOf: hydrants)
      for near in hydrants.waterSources + hydrants.usable {
        roadsides[near.placed.mark.id] = near.lay?.line.last.flatMap { map.roads?.roadside(of: $0) }
      }
    }
    let unplaced = map.unplaced()
    unplacedHydrants = unplaced.filter { $0.isHydrant }
    marksOnPage = map.marks(onSheet: hit.sheet).filter { $0.spots[0].page == hit.page }

    let measured = canMeasure ? map.marks(within: Self.neighborhood, of: hit) : []
    let onSheets = marksOnPage + (hit.plate.map(map.marks) ?? [])
    let unmeasured =
      onSheets.filter { [canMeasure] in !canMeasure || Self.concernsWholeSheet($0, of: hit, on: map) }
      + Self.wholeSheetWarnings(around: hit, on: map)
    let strays = unplaced.filter { $0.isStrayWarning || [hit.sheet, hit.plate].contains($0.unplacedFrom) }
    let all: [(placed: PlacedMark, nearby: NearbyMark?)] =
      measured.map { ($0.placed, $0) } + map.prePlans(of: MarkPlace(of: hit)).map { (map.placed($0), nil) }
      + (unmeasured + strays).map { ($0, nil) }
    let around = all.distinct { $0.placed.mark.id }.filter { Self.isWorthANote($0.placed, at: map.now) }
      .map { placed, nearby in
        Note(
          placed: placed, nearby: nearby,
          owner: map.owner(of: placed, seenFrom: hit, meters: nearby?.distance.meters, in: gazetteer))
      }
    notes = (around + Self.notesLeftBehind(by: hit, in: gazetteer, on: map)).distinct { $0.placed.mark.id }
      .filter(Self.concernsCall).sorted { Self.urgency(of: $0) < Self.urgency(of: $1) }
  }

  /// A neighbor's plan does only for what it warns of.
  private static func concernsCall(_ note: Note) -> Bool {
    guard PrePlan(note.placed.mark) != nil, note.owner.inWords != nil else { return true }
    return note.isUrgent || !note.placed.mark.text.isEmpty
  }

  private static func urgency(of note: Note) -> Int {
    guard PrePlan(note.placed.mark) != nil else { return urgency(of: note.placed) }
    return note.isOwnPlan ? -1 : note.isUrgent ? 1 : urgency(of: note.placed)
  }

  /// A house that an address mark has moved keeps the marks that were given its address, or put on its old spot.
  private static func notesLeftBehind(by hit: Hit, in gazetteer: Gazetteer, on map: MarkMap) -> [Note] {
    guard hit.kind == .address, hit.mark != nil else { return [] }
    let addressed = map.lookup(nil, .everywhere).filter { mark in
      guard let address = mark.place.address.flatMap(AddressMark.address) else { return false }
      return HouseNumber.key(of: address.number) == HouseNumber.key(of: hit.text)
        && hit.street.flatMap { address.street.match(StreetName($0)) }.map { $0 < .doubtful } == true
    }
    let atOldSpot = gazetteer.placeBeforeCorrection(of: hit).map { old in
      let measured = map.canMeasure(from: old) ? map.marks(within: neighborhood, of: old) : nil
      let own = measured?.filter {
        map.owner(of: $0.placed, seenFrom: old, meters: $0.distance.meters, in: gazetteer) == .thisHouse
      }
      return own?.map { $0.placed } ?? map.marks(onSheet: old.sheet)
    }
    return (addressed.map(map.placed) + (atOldSpot ?? [])).filter { isWorthANote($0, at: map.now) }.map {
      Note(
        placed: $0, nearby: nil,
        owner: $0.mark.place.address == nil ? .neighbor("Where the map has this house") : .thisHouse)
    }
  }

  /// "Northeast corner of CEDAR ST and 2ND AVE, on your right, 60 ft before the house", as far as that is known.
  package func whereabouts(of near: NearbyMark, on route: Route?, inFeet: Bool?) -> String? {
    let parts = [roadsides[near.placed.mark.id], route.flatMap { near.lay?.approach(on: $0, inFeet: inFeet) }]
    return parts.compactMap { $0 }.joined(separator: ", ").nonEmpty?.capitalizingFirst
  }

  /// Those of the hydrants and the notes.
  package var marks: [Mark] {
    (hydrants.waterSources + hydrants.usable + hydrants.nearerInLine + hydrants.passedOver).map { $0.placed.mark }
      + notes.map { $0.placed.mark }
  }

  package func hydrantWarnings(inFeet: Bool?) -> [String] {
    var warnings: [String] = []
    let listed = hydrants.usable + hydrants.passedOver + hydrants.nearerInLine
    if let nearest = listed.map({ $0.distance.meters }).min(), nearest > Self.farthestHydrant {
      let distance = Distance(meters: nearest).inWordsForDriving(inFeet: inFeet)
      warnings.append("No hydrant is recorded within \(distance). The list may have a gap here.")
    }
    if hydrants.areByRoad, let note = hydrants.roadNote { warnings.append(note) }
    return warnings
  }

  /// An alert reaches far, and what cannot be measured from the house may be right there.
  private static func concernsWholeSheet(_ placed: PlacedMark, of hit: Hit, on map: MarkMap) -> Bool {
    placed.mark.kind == MarkKind.alert || map.offset(from: hit, to: placed.mark.place) == nil
  }

  /// Those for the whole binder, or on all of a sheet that shows the house or opens its sheet: an overlapping cell, a
  /// plate's cell, the overview.
  private static func wholeSheetWarnings(around hit: Hit, on map: MarkMap) -> [PlacedMark] {
    let warnings = MarkKind.warnings.flatMap { map.lookup($0, .offTheGround) }
    let own = map.sheets.page(hit.page, ofSheet: hit.sheet)
    let showing = (own.map { map.spots(showing: hit.site, on: $0) } ?? []).map { $0.page.sheet }
    return warnings.filter { $0.place.point == nil }.map(map.placed).filter { placed in
      if placed.mark.place.isNowhere { return true }
      guard let spot = placed.spots.first, let page = map.sheets.page(spot.page, ofSheet: spot.sheet) else {
        return false
      }
      let opensItsSheet = page.kind == .overview || page.plates.contains { $0.name == hit.sheet }
      return opensItsSheet || showing.contains(page.sheet) || page.sheet == hit.sheet
    }
  }

  private static func isWorthANote(_ placed: PlacedMark, at now: Timestamp) -> Bool {
    !placed.mark.isOver(at: now) && !placed.isHydrant && placed.mark.kind != MarkKind.vehicle
      && placed.mark.kind != MarkKind.equipment
      && !placed.mark.isSurveyEntry
  }

  /// Lowest first. What is known to be here comes before what may be anywhere.
  private static func urgency(of placed: PlacedMark) -> Int {
    if placed.isStrayWarning || placed.mark.place.isNowhere { return urgentKinds.count }
    return urgentKinds.firstIndex(of: placed.mark.kind) ?? urgentKinds.count + 1
  }
}
