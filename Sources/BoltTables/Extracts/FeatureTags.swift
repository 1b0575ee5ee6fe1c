import BoltBase
import BoltJobs

/// Which of OpenStreetMap's tags make what on the base map.
extension MapFeature {
  private static func table(_ rows: KeyValuePairs<Kind, String>) -> [String: [String: Kind]] {
    var kinds: [String: [String: Kind]] = [:]
    for (kind, tags) in rows {
      for case (let key, let values)? in tags.words.map({ $0.cut(at: "=") }) {
        for value in values.parts(",") { kinds[key, default: [:]][value] = kind }
      }
    }
    return kinds
  }

  private static let areas = table([
    .woods: "landuse=forest natural=wood,scrub",
    .park: "leisure=park,garden,pitch,playground,golf_course,common landuse=cemetery,recreation_ground,village_green",
    .grounds: "amenity=school,college,university,hospital,prison,kindergarten highway=pedestrian place=square",
    .parking: "amenity=parking",
    .water: "natural=water landuse=reservoir,basin waterway=riverbank,dock leisure=swimming_pool",
  ])

  private static let lines = table([
    .coast: "natural=coastline", .stream: "waterway=river,stream,canal",
    .rail: "railway=rail,light_rail,tram,narrow_gauge,subway",
    .path: "highway=footway,path,steps,cycleway,bridleway", .closedRoad: "highway=construction",
  ])

  private static let points = table([
    .place: "place=city,town,village,hamlet,suburb,neighbourhood,isolated_dwelling",
    .landmark: """
    amenity=school,kindergarten,college,place_of_worship,library,townhall,police,post_office,community_centre,theatre,\
    nursing_home,social_facility,clinic railway=station tourism=hotel,museum,camp_site
    """,
    .fireStation: "amenity=fire_station", .hospital: "amenity=hospital",
    .hazard: "amenity=fuel power=substation,plant man_made=gasometer,works industrial=chemical,oil,refinery",
  ])

  /// For a hazard, what it is matters more than whose.
  private static let hazardWords = [
    "fuel": "Fuel", "substation": "Substation", "plant": "Power plant", "gasometer": "Gas tank",
  ]

  /// Its area or line, and its symbol.
  static func all(of shape: FeatureShape, tagged tags: Extract.Tags) -> [MapFeature] {
    func first(in table: [String: [String: Kind]]) -> (kind: Kind, value: String)? {
      for (key, value) in tags { if let kind = table[key]?[value] { return (kind, value) } }
      return nil
    }
    let name = tags["name"]?.asCell.nonEmpty
    var found: [MapFeature] = []
    // A city has a transformer's cabinet in every other street.
    let isCabinet = tags["power"] == "substation" && (!shape.isArea || tags["substation"] == "minor_distribution")
    if let (kind, value) = first(in: points), let center = shape.center, !isCabinet,
      name != nil || ![.place, .landmark].contains(kind)
    {
      found.append(MapFeature(kind, name: kind == .hazard ? hazardWords[value] ?? name : name, parts: [[center]]))
    }
    let isUnderground =
      (tags["tunnel"] ?? "no") != "no" || tags["location"] == "underground" || tags["parking"] == "underground"
    guard !isUnderground, shape.parts[0].count > 1 else { return found }
    let kind: Kind?
    if shape.isArea {
      kind =
        (tags["building"] ?? "no") != "no" ? .building : tags["natural"] == "coastline" ? nil : first(in: areas)?.kind
    } else {
      let isClosed = tags["access"] == "no" && tags["highway"].map(RoadVocabulary.openStreetMapRoads.contains) == true
      kind = isClosed ? .closedRoad : ["sidewalk", "crossing"].contains(tags["footway"]) ? nil : first(in: lines)?.kind
    }
    // GDAL takes the shore of a small island for an area.
    if shape.isArea, tags["natural"] == "coastline" { found.append(MapFeature(.coast, parts: shape.parts)) }
    guard let kind else { return found }
    return found + [MapFeature(kind, name: found.isEmpty && kind != .rail ? name : nil, parts: shape.parts)]
  }
}
