import Testing

@testable import BoltBase
@testable import BoltKit

struct ExtractTests {
  private func made(_ draw: (inout ExtractDraft) -> Void) throws -> (space: Workspace, run: Workspace.Run) {
    let space = try Workspace()
    var draft = ExtractDraft()
    draw(&draft)
    try space.write(draft.text, "town.osm")
    let run = try space.bolt("make", "town.osm", "--out", "Maps", "--json")
    try #require(run.status == 0, "\(run.errors)")
    #expect(try space.binder().faults() == [])
    return (space, run)
  }

  private func first(_ query: String, in space: Workspace) throws -> String {
    let hit = try space.bolt("search", query, "Maps", "--json")["hits"].first ?? .null
    return ["text", "street", "certainty"].map { hit[$0].plainText }.joined(separator: " ")
  }

  private func index(of space: Workspace) throws -> String {
    try space.run("pdftotext", ["-raw", "Maps/Documents/Street index.pdf", "-"]).output.words.joined(separator: " ")
  }

  @Test func hamletsAndEstimatesAndTypesThatComeFirst() throws {
    let (space, _) = try made { draft in
      for (name, y) in [("Oberau", 30.0), ("Unterau", 300)] {
        draft.node(-60, y, ["addr:housenumber": "7", "addr:place": name])
      }
      draft.house("2", "Hauptstraße", -15, 100)
      draft.house("10", "Hauptstraße", -15, 200)
      draft.way([(-15, 100), (-15, 200)], ["addr:interpolation": "even"])
      for (row, name) in ["Strada Zorilor", "Aleea Teilor", "Calea Morii"].enumerated() {
        draft.street(name, at: Double(row) * 60)
      }
    }
    #expect(try first("Oberau 7", in: space) == "7 Oberau confirmed")
    #expect(try first("Hauptstraße 6", in: space) == "6 Hauptstraße possible")
    #expect(try !first("Hauptstraße 7", in: space).has("Hauptstraße"))
    #expect(try space.bolt("audit", "Maps", "--json")["unlabeled"].isEmpty)
    let headings = "M Calea Morii 1 to 3 K11 O Oberau 7 K11 T Aleea Teilor 1 to 3 K11 U Unterau 7 K11 Z Strada Zorilor"
    #expect(try index(of: space).has(headings))
  }

  @Test func anyScriptIsPrintedAndFound() throws {
    let streets = [("中山路", "3号"), ("רחוב הרצל", "3א"), ("شارع النيل", "١٢٣"), ("Οδός Ερμού", "4")]
    let (space, run) = try made { draft in
      for (row, (name, number)) in streets.enumerated() { draft.street(name, at: Double(row) * 60, numbers: [number]) }
    }
    #expect(run["warnings"].isEmpty)
    let printed = try space.run("pdftotext", ["Maps/K11.pdf", "-"]).output
    for (name, number) in streets {
      #expect(try first("\(name) \(number)", in: space) == "\(number) \(name) confirmed")
      #expect(name.words.allSatisfy(printed.has), "\(name)")
    }
    #expect(
      try space.run("pdffonts", ["Maps/K11.pdf"]).output.lines.dropFirst(2).allSatisfy {
        $0.isEmpty || $0.has("yes yes")
      })
  }

  @Test func aHouseInACourtAndTheBuildingAroundItEachHaveTheirOwnRoof() throws {
    let (space, _) = try made { draft in
      let tags = ["building": "yes", "addr:street": "Hauptstraße"]
      draft.way(
        [(-80, 380), (-20, 380), (-20, 390), (-70, 390), (-70, 420), (-20, 420), (-20, 430), (-80, 430), (-80, 380)],
        tags.merging(["addr:housenumber": "20"]) { $1 })
      draft.way(
        [(-58, 398), (-42, 398), (-42, 412), (-58, 412), (-58, 398)], tags.merging(["addr:housenumber": "22"]) { $1 })
    }
    let meters = try ["20", "22"].map { number in
      try space.binder().finder()("Hauptstraße " + number).hits[0].place?.meters(
        to: ExtractDraft.place(of: Point(-50, 405))
      ).whole
    }
    #expect(meters == [25, 0])
  }

  @Test func whatFitsNowhereIsListedAndAStrayIsReported() throws {
    let (space, run) = try made { draft in
      draft.street("Aweg", at: 60)
      for number in 100..<300 { draft.house(String(number), "Hauptstraße", -50 + Double(number) * 1e-6, 250) }
      draft.house("99", "Hauptstraße", 90_000, 0)
    }
    #expect(run["cells"].count == 1 && run["plates"].isEmpty)
    #expect(run["strays"]["number"] == ["99"])
    #expect(
      Set(try space.run("pdftotext", ["Maps/K11.pdf", "-"]).output.words).isSuperset(of: (100..<300).map(String.init)))
    #expect(try first("Hauptstraße 150", in: space) == "150 Hauptstraße confirmed")
  }

  @Test func twoAddressesOnOnePointAreBothLabeled() throws {
    let (space, _) = try made { draft in
      draft.street("Aweg", at: 60)
      draft.house("5", "Aweg", 15, 75)
      draft.house("5", "Hauptstraße", 15.000001, 75)
    }
    #expect(try space.bolt("audit", "Maps").status == 0)
  }

  @Test func oneWayStreetsAndDeadHydrantsComeAlong() throws {
    let (space, _) = try made { draft in
      draft.street("Aweg", at: 60)
      draft.street("Bweg", at: 120)
      draft.way([(200, 120), (200, 60)], ["highway": "residential", "name": "Cweg", "oneway": "yes"])
      draft.node(130, 65, ["disused:emergency": "fire_hydrant", "ref": "H1"])
      draft.node(10, 65, ["emergency": "fire_hydrant", "ref": "H2"])
    }
    func meters(_ from: String, _ to: String) throws -> Int? {
      try space.bolt("route", to, "--from", from, "Maps", "--json").json["meters"].double?.whole
    }
    #expect(try meters("Bweg 3", "Aweg 3") == 180)
    #expect(try meters("Aweg 3", "Bweg 3") == 340)
    #expect(try space.bolt("nearest", "Aweg 3", "Maps", "--json")["marks"]["ref"] == ["H2"])
    #expect(try space.run("pdftotext", ["Maps/K11.pdf", "-"]).output.has("OpenStreetMap contributors"))
  }

  @Test(arguments: [("<osm version=\"0.6\"></osm>", "no address and no road"), ("", "it is empty")])
  func dataWithNothingInItIsRefused(text: String, cause: String) throws {
    let space = try Workspace()
    try space.write(text, "town.osm")
    let run = try space.bolt("make", "town.osm", "--out", "Maps")
    #expect(run.status == 2 && run.errors.has("town.osm") && run.errors.has(cause), "\(run.errors)")
    #expect(!space.exists("Maps"))
  }
}
