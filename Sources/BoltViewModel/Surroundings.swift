import BoltBase
import BoltMarks
import BoltPlaces
import BoltSearch

/// What helps a crew find its way on the page around a house.
package struct Surroundings {
  package struct Corner {
    /// "CEDAR ST & 2ND AVE".
    package let name: String
    /// From the house, in points of its page.
    let offset: Point
  }

  /// Nil without georeferencing or a scale.
  package let metersPerPoint: Double?
  /// A step toward north on the page. Nil without georeferencing.
  package let north: Point?
  let corner: Corner?

  /// `streets` are names that the hit's page prints.
  package init(for hit: Hit, streets: [String], in gazetteer: Gazetteer, on map: MarkMap) {
    let page = map.sheets.page(hit.page, ofSheet: hit.sheet)
    let center = hit.site
    metersPerPoint =
      page?.georeference?.metersPerPoint ?? map.flatGround.metersPerPoint(onSheet: hit.sheet, page: hit.page)
    north = page?.georeference.map { georeference in
      let here = georeference.place(of: center)
      return (georeference.point(of: LonLat(lon: here.lon, lat: here.lat + 1e-4)) - center).unit
    }
    corner = hit.kind == .address ? Self.corner(of: hit, among: streets, in: gazetteer) : nil
  }

  /// Where the house's own street meets another, on its page.
  private static func corner(of hit: Hit, among streets: [String], in gazetteer: Gazetteer) -> Corner? {
    func pageStreet(_ name: StreetName) -> PageStreet? {
      gazetteer.pageStreets(of: name).first { $0.page.sheet == hit.sheet && $0.page.number == hit.page }?.item
    }
    let choice = hit.street.map { StreetChoice(StreetName($0), in: gazetteer) }
    guard let own = choice?.onMaps.sorted(by: { $0.match < $1.match }).lazy.compactMap({ pageStreet($0.name) }).first
    else {
      return nil
    }
    let others = streets.map { StreetName($0) }.distinct { $0.key }.filter { $0.key != own.name.key }.compactMap(
      pageStreet)
    let corners = others.flatMap { other in
      CrossingFinder.meetings(own.lines, other.lines).map {
        Corner(name: "\(own.name.text) & \(other.name.text)", offset: $0 - hit.site)
      }
    }
    return corners.least { $0.offset.length }
  }

  /// "CEDAR ST & 2ND AVE, 85 m W".
  package func cornerInWords(inFeet: Bool?) -> String? {
    guard let corner, let metersPerPoint else { return corner?.name }
    let distance = Distance(meters: corner.offset.length * metersPerPoint).inWords(inFeet: inFeet)
    let bearing = (north ?? Point(0, -1)).degrees - corner.offset.degrees
    return "\(corner.name), \(distance) \(Direction(bearing: bearing).rawValue.uppercased())"
  }
}
