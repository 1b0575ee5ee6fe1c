import BoltSystem
import Testing

@testable import BoltBase

struct DispatchTests {
  @Test func anIncidentLiesWhereTheLatestEvidencePutsIt() throws {
    let space = try Workspace(.small)
    let (server, url) = try space.serve()
    defer { server.stop() }
    let house = "214 CEDAR ST"
    // Each call is sent with or without the same coordinates, or with others.
    let stories: [([(text: String, lon: Double?)], String)] = [
      ([("SMOKE BEHIND THE MILL", -123.415)], "-123.415"), ([("FIRE " + house, -123.415)], house), ([("SMOKE", 0)], ""),
      ([("SMOKE", -123.415), ("SMOKE", -123.414)], "-123.414"), ([("SMOKE", -123.415), ("ALL OUT", nil)], "-123.415"),
      ([("FIRE " + house, nil), ("UPDATE: EVERYONE IS OUT, FLAMES FROM THE ROOF", nil)], house),
      ([("FIRE " + house, nil), ("2 PATIENTS ON THE 3RD FLOOR, 500 GAL PROPANE TANK", -123.415)], house),
      ([("FIRE " + house, nil), ("CORRECTION CAR FIRE ON ALDER ST", nil)], ""),
      ([("FIRE " + house, nil), ("DOOR IS LOCKED, 2 INSIDE", nil)], house),
      ([("FIRE " + house, nil), ("WIRES DOWN ON BIRCH ST", nil)], house),
      ([("FIRE " + house, nil), ("CORRECTED ADDRESS 950 WALNUT", nil)], ""),
      ([("FIRE " + house, nil), ("NOW AT 950 WALNUT", nil)], ""),
      ([("FIRE " + house, nil), ("FIRE 950 WALNUT", nil)], ""),
      ([("FIRE " + house, nil), ("MOVED TO 12 WALNUT", nil)], ""),
      ([("FIRE " + house, nil), ("ADDRESS IS 95", nil)], ""),
      ([("FIRE " + house, nil), ("CORRECTION 2 PATIENTS", nil)], house),
      ([("FIRE " + house, nil), ("15:30:22 E2 ON SCENE, 2 DOGS INSIDE", nil)], house),
      ([("RUN 4512 FIRE " + house, nil), ("RUN 4512 EVERYONE OUT", nil)], house),
      ([("FIRE " + house, nil), ("FIRE 950 WALNUT RD", nil)], ""),
      ([("FIRE " + house, nil), ("KEYHOLDER IS ENROUTE FROM 210 CEDAR ST", nil)], house),
      ([("FIRE " + house, nil), ("CORRECTION: USE HYDRANT AT 210 CEDAR ST", nil)], house),
      ([("FIRE \(house) EXPOSURE RISK", nil), ("EXPOSURE 210 CEDAR ST", nil)], house),
      ([("FIRE " + house, nil), ("210 CEDAR ST IS AN EXPOSURE", nil)], house),
      ([("FIRE " + house, nil), ("E2 STAGE AT CEDAR ST / 2ND AVE", nil)], house),
      ([("FIRE " + house, nil), ("CALLER AT 210 CEDAR ST", nil)], house),
      ([("SMOKE", nil), ("KEYHOLDER NOW AT 210 CEDAR ST", nil)], ""),
      ([("SMOKE", nil), ("CONFIRMED AT 210 CEDAR ST", nil)], "210 CEDAR ST"),
      ([("FIRE " + house, nil), ("NOW AT 210 CEDAR ST, GRANDMOTHER INSIDE", nil)], "210 CEDAR ST"),
      ([("FIRE " + house, nil), ("PER OFFICER CORRECTED ADDRESS 210 CEDAR ST", nil)], "210 CEDAR ST"),
      ([("FIRE " + house, nil), ("210 CEDAR ST", nil)], "210 CEDAR ST"),
      ([("HLFD F26 ALARM E2 " + house, nil), ("HLFD F26 STRUCTURE FIRE E2 L1 210 CEDAR ST", nil)], "210 CEDAR ST"),
      ([("FIRE " + house, -123.415), ("FIRE 950 WALNUT RD", -123.415)], ""),
      ([("FIRE " + house, -123.415), ("FIRE 950 WALNUT RD", -123.414)], "-123.414"),
    ]
    for (number, (calls, place)) in stories.enumerated() {
      var mark = JSON.null
      for (text, lon) in calls {
        let posted = lon.map { ", \"lon\": \($0), \"lat\": \($0 == 0 ? 0 : 45.308)" } ?? ""
        mark = try space.http(
          url + "api/calls", body: Array("{\"id\": \"F\(number)\", \"text\": \"\(text)\"\(posted)}".utf8)
        ).json["mark"]
      }
      #expect(mark["address"].string ?? mark["lon"].plainText == place, "\(calls)")
    }
  }
}
