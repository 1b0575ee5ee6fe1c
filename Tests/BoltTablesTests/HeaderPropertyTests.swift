import TestSupport
import Testing

@testable import BoltBase
@testable import BoltLayout
@testable import BoltMarks
@testable import BoltPlaces
@testable import BoltRouting
@testable import BoltSystem
@testable import BoltTables

/// Renaming, shuffling or cutting a table's headers never makes it say what it did not. At worst it is refused.
struct HeaderPropertyTests {
  private static var town: MapEvidence { MapEvidence(area: Rect(-90.1, 39.9, -89.9, 40.1)) }
  private static let trialCount = 120

  /// Nil for a refusal, which must name its cause and the way out.
  private func unlessRefused<Value>(_ read: () throws -> Value) throws -> Value? {
    do { return try read() } catch let error as BoltError {
      #expect(!error.cause.isEmpty)
      #expect(!error.remedy.isEmpty)
      return nil
    }
  }

  private static func place(_ row: Int) -> [String] {
    [(-90.0000013 + Double(row % 10) * 3e-4).fixed(7), (40.0000017 + Double(row / 10) * 1e-3).fixed(7)]
  }

  /// A column's name, with its value for a hydrant that works and for one that does not.
  @Test(arguments: [
    ("STATUS", "In Service", "Out of Service"), ("LIFECYCLESTATUS", "ACT", "ABN"), ("STATUS", "Active", "zzq"),
    ("Broken", "N", "Y"),
    ("InService", "1", "0"), ("OUT_OF_SERVICE", "", "X"), ("RETIRE_DATE", "", "2021-05-25"),
    ("REMARKS", "painted 2024", "frozen solid"),
    ("Bemerkung", "", "nicht für die Feuerwehr"), ("TYPE", "hydrant", "washout"), ("disponible", "oui", "non"),
    ("disused:emergency", "", "fire_hydrant"),
  ])
  func noDeadHydrantComesAlive(name: String, working: String, dead: String) throws {
    var random = Seeded(28)
    var readCount = 0
    for _ in 0..<Self.trialCount {
      let areDead = (0..<30).map { $0 == 3 || random.number(0...1) < 0.2 }
      let rows = areDead.indices.map { row in
        ["H\(100 + row)", String(500 + 50 * row), random.pick(["Mueller", "Kennedy"]), areDead[row] ? dead : working]
          + Self.place(row)
      }
      let text = random.csv(spoiling: ["HYDRANT_ID", "FLOW_GPM", "MAKE", name, "lon", "lat"], rows: rows)
      let offered = try unlessRefused {
        let table = try table(text)
        let places = try PlaceReader(table, options: TableOptions(), area: Self.town.area)
        let reader = try StatusReader(
          table, kind: Legend()["hydrant"], options: TableOptions(), taken: places.usedColumns)
        return table.rows.map {
          places.place(of: $0) != nil && StatusWords().meaning(of: reader.verdict(on: $0).status) == .working
        }
      }
      guard let offered else { continue }
      readCount += 1
      #expect(offered.count == areDead.count, "\(text.prefix(400))")
      #expect(!zip(offered, areDead).contains { $0 && $1 }, "\(text.prefix(400))")
    }
    #expect(readCount > Self.trialCount / 10)
  }

  @Test(
    arguments: [("STATUS", "Current", "Retired"), ("ACTIVE", "Y", "N"), ("Expire", "", "2019-01-01")], [true, false])
  func noOtherHouseIsConfirmed(life: (name: String, current: String, gone: String), printsNumbers: Bool) throws {
    var random = Seeded(28)
    let streets = [("N", "OAK", "ST"), ("S", "OAK", "ST"), ("", "OAK", "WAY"), ("W", "MAPLE", "AVE")]
    let rows = (0..<40).map { row -> [String] in
      let (direction, name, type) = streets[row / 10]
      return [
        String(row + 1), String(100 + row % 10 * 2), row % 7 == 2 ? "A" : "", direction, name, type, "HERON LAKE",
        "61503",
        String(Int.random(in: 1950...2020, using: &random)), row % 9 == 4 ? life.gone : life.current,
      ] + Self.place(row)
    }
    let header = [
      "OBJECTID", "ADDR_NUM", "ADDR_SUF", "ST_PREDIR", "ST_NAME", "ST_TYPE", "CITY", "ZIP", "YEAR_BUILT", life.name,
      "lon", "lat",
    ]
    func row(at place: LonLat) -> [String]? {
      rows.first { $0[10] == place.lon.fixed(7) && $0[11] == place.lat.fixed(7) }
    }
    var map = Self.town
    if printsNumbers {
      map.numbersNear = { row(at: $0).map { [$0[1]] } ?? [] }
      map.printsStreet = { ["oak", "maple"].contains($0.core) }
    }
    var readCount = 0
    for _ in 0..<Self.trialCount {
      let text = random.csv(spoiling: header, rows: rows)
      guard let list = try unlessRefused({ try AddressReader(table(text), options: TableOptions(), map: map).list })
      else { continue }
      readCount += 1
      let wrong = list.points.filter { point in
        guard point.doubt == nil else { return false }
        guard let own = row(at: point.place), own[9] == life.current, point.number == own[1] + own[2] else {
          return true
        }
        // A name that lacks a part, or has its direction on the other side, is only a doubtful match for any other.
        let (read, real) = (StreetName(point.street), StreetName(own[3...5].joined(separator: " ")))
        return real.match(read) == nil
      }
      #expect(wrong.first.map { "\($0.number) \($0.street)" } == nil, "\(text.prefix(400))")
    }
    #expect(readCount > Self.trialCount / 10)
  }

  /// A column's name, with its value for an open road, and for one that must not be driven against its drawing.
  @Test(arguments: [
    ("ONEWAY", "B", "FT"), ("ONEWAY", "no", "yes"), ("ONE_WAY_DIR", "0", "1"), ("oneway", "", "EB"),
    ("highway", "residential", "footway"),
    ("highway", "residential", "motorway"), ("access", "", "no"), ("MTFCC", "S1400", "H3010"),
    ("RoadClass", "Local", "Bike Path or Trail"),
    ("RoadClass", "Local", "zzq"), ("STATUS", "BUILT", "PENDING"), ("Expire", "", "2020-01-01"), ("CLOSED", "N", "Y"),
  ])
  func noClosedRoadOpens(name: String, open: String, closed: String) throws {
    var random = Seeded(28)
    let streets = ["OAK ST", "ELM AVE", "ASH RD", "MAPLE DR", "BIRCH LN", "CEDAR ST"]
    var readCount = 0
    for _ in 0..<Self.trialCount {
      let closedRows = (0..<3).map { _ in Int.random(in: 0..<30, using: &random) }
      let rows = (0..<30).map { row -> [String] in
        let (lon, lat) = (Self.place(row)[0], Self.place(row)[1])
        return [
          String(row + 1), streets[row % 6], random.pick(["25", "35"]), random.pick(["ASPHALT", "CONCRETE"]),
          closedRows.contains(row) ? closed : open, "LINESTRING (\(lon) \(lat), -89.99 \(lat))",
        ]
      }
      let text = random.csv(spoiling: ["OBJECTID", "FULLNAME", "SPEED", "SURFACE", name, "WKT"], rows: rows)
      guard
        let list = try unlessRefused({ try CenterlineReader(table(text), file: CenterlineFile(), map: Self.town).list })
      else { continue }
      readCount += 1
      let opened = list.lines.filter { line in
        line.traffic.contains(.backward)
          && closedRows.contains { Self.place($0) == [line.places[0].lon.fixed(7), line.places[0].lat.fixed(7)] }
      }
      #expect(opened.count == 0, "\(text.prefix(500))")
    }
    #expect(readCount > Self.trialCount / 10)
  }
}
