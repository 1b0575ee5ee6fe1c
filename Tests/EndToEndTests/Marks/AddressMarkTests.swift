import BoltBase
import BoltSamples
import BoltSystem
import Testing

struct AddressMarkTests {
  private let space: Workspace

  /// A point is a meter. The map prints 214 at 180,58.
  init() throws {
    space = try Workspace()
    var page = PageDraft.streets(["CEDAR ST": ["210", "212", "214", "216"]])
    page.georeference { LonLat(lon: $0.x / 111_195 + 10, lat: -$0.y / 111_195) }
    try space.write(page, "Maps/A1.pdf")
  }

  @discardableResult private func mark(_ text: String, at spot: String = "500,58") throws -> Workspace.Run {
    try space.bolt("mark", "add", "--kind", "address", "--text", text, "--sheet", "A1", "--at", spot, "--json", "Maps")
  }

  /// The certainty and the x of the first hit.
  private func first(_ query: String, _ more: String...) throws -> String {
    guard let hit = try space.run(Workspace.program, ["search", query, "--json", "Maps"] + more)["hits"].first else {
      return "nothing"
    }
    let sides = hit["rect"].items.compactMap { $0.double }
    return "\(hit["certainty"].plainText) \(((sides[0] + sides[2]) / 2).whole)"
  }

  @Test(arguments: ["214 Cedar St", "214 CEDAR STREET, behind the church", "Cedar St 214", "214 Cedar (rear)"])
  func itOutranksTheMapAndThePointsUntilItIsRemoved(text: String) throws {
    try space.write("LON,LAT,NUMBER,STREET\n10.001619,-0.000522,214,Cedar St\n", "points.csv")
    let id = try mark(text).json["mark"]["id"].plainText
    #expect(try first("FIRE 214 CEDAR STREET") == "confirmed 500")
    #expect(try first("214 Cedar St", "--addresses", "points.csv") == "confirmed 500")
    #expect(try first("216 Cedar St") == "likely 240")
    #expect(
      try space.bolt("audit", "--addresses", "points.csv", "--json", "Maps")["corrections"]["reason"] == ["moved"])
    try space.bolt("mark", "remove", id, "Maps")
    #expect(try first("214 Cedar St") == "likely 180")
  }

  @Test func itCanBringANewStreet() throws {
    try mark("7 Quarry Ln")
    #expect(try first("SMOKE 7 QUARRY LANE") == "confirmed 500")
    #expect(try space.bolt("audit", "--json", "Maps")["corrections"]["reason"] == ["new"])
  }

  @Test(arguments: ["214 Ceder St", "214 Cedar St rear"]) func oneThatIsNearlyOnAStreetLeavesNeitherPlaceSure(
    text: String
  ) throws {
    #expect(try mark(text).errors.uppercased().has("MAY BE CEDAR ST"))
    #expect(try first("214 Cedar St") == "possible 500")
    #expect(try first("212 Cedar St rear") == "likely 120")
  }

  @Test func twoThatDisagreeAreNotSure() throws {
    try mark("214 Cedar St")
    try mark("214 Cedar St", at: "350,120")
    #expect(try first("214 Cedar St").hasPrefix("possible"))
  }

  @Test func oneOffTheSheetsIsToldOf() throws {
    try space.bolt(
      "mark", "add", "--kind", "address", "--text", "214 Cedar St", "--lon", "10.1", "--lat", "0.1", "Maps")
    #expect(try first("214 Cedar St") == "possible 180")
    #expect(try space.bolt("search", "214 Cedar St", "--json", "Maps").json["message"].plainText.has("address mark"))
  }

  @Test(arguments: ["", "Cedar St", "214", "214 Cedar St Apt 2", "214 Cedar St #2"]) func otherTextIsRefused(
    text: String
  )
    throws
  {
    #expect(try mark(text).status == 2)
    let id = try mark("214 Cedar St").json["mark"]["id"].plainText
    #expect(try space.bolt("mark", "edit", id, "--text", text, "Maps").status == 2)
  }

  @Test func theHouseKeepsItsHazards() throws {
    try space.bolt("mark", "add", "--kind", "hazard", "--text", "Oxygen", "--address", "214 Cedar St", "Maps")
    try space.bolt("mark", "add", "--kind", "hazard", "--text", "Propane", "--sheet", "A1", "--at", "181,56", "Maps")
    try mark("214 Cedar St")
    try space.bolt("runsheet", "214 Cedar St", "--out", "run.pdf", "Maps")
    try space.run("pdftotext", ["run.pdf"])
    #expect(try space.text("run.txt").has("Oxygen"))
    #expect(try space.text("run.txt").has("Propane"))
  }
}
