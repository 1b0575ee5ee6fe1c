import Testing

@testable import BoltBase
@testable import BoltJobs
@testable import BoltKit
@testable import BoltLayout
@testable import BoltPlaces
@testable import BoltSamples
@testable import BoltSearch
@testable import BoltStore
@testable import BoltSystem

extension Workspace {
  /// With the sample town's raw export in `Export`, and imported into `Raw`.
  static func importing(_ export: SampleExport = SampleExport()) throws -> Workspace {
    let space = try Workspace()
    for (name, bytes) in export.files { try space.write(bytes, "Export" / name) }
    try #require(try space.bolt("import", "Export", "--overview", "Book_Front", "--out", "Raw").status == 0)
    return space
  }

  /// The rows of `list`, by name.
  func sheets(in binder: String) throws -> [String: JSON] {
    Dictionary(uniqueKeysWithValues: try bolt("list", "--json", binder)["sheets"].map { ($0["name"].plainText, $0) })
  }

  /// In meters, for each map that is on the ground: how far its worst corner is from where it belongs.
  fileprivate func groundErrors(of export: SampleExport = SampleExport(), in binder: String = "Raw") throws -> [String:
    Double]
  {
    let listed = try sheets(in: binder)
    return export.maps.reduce(into: [:]) { errors, map in
      let found = (listed[map.name]?["corners"].items ?? []).map {
        LonLat(lon: $0.items[0].double ?? 0, lat: $0.items[1].double ?? 0)
      }
      errors[map.name] = zip(found, map.shown.corners).map { $0.meters(to: Town.place(of: $1)) }.max()
    }
  }
}

extension SampleExport.Map {
  /// A row of control points. `miss` moves its place on the ground.
  fileprivate func controlPoint(_ corner: Int, miss: Point = Point()) -> String {
    let (point, place) = (point(of: area.corners[corner]), Town.place(of: area.corners[corner] + miss))
    return "\(name),\(point.x),\(point.y),\(place.lon),\(place.lat)\n"
  }
}

struct AdoptingTests {
  private let export = SampleExport()
  private let header = "sheet,x,y,lon,lat\n"

  @Test func theSampleExportIsAdoptedByTheManual() throws {
    let space = try Workspace()
    try space.shell("mkdir SamplePDFs; cp -r '\(Workspace.project)'/SamplePDFs/{Export,addresses.csv} SamplePDFs")
    var outputs: [String] = []
    for command in try Workspace.commands(in: "Analyst", under: "Adopt a book whose GIS project is gone") {
      let run = try space.shell(command)
      #expect(run.status == 0, "\(command): \(run.errors)")
      outputs.append(run.output)
    }
    #expect(outputs[0].has("Left out as blank: Book_1100_Series.pdf page 6"))
    #expect(outputs[0].has("Next: bolt place"))
    #expect(space.exists("mosaic.png"))
    #expect(try space.contents("Raw", "pdf").count == 11)
    let sheets = try space.sheets(in: "Maps")
    for map in export.maps {
      #expect(abs((sheets[map.name]?["meters_per_point"].double ?? 0) / map.metersPerPoint - 1) < 0.01, "\(map.name)")
      #expect(sheets[map.name]?["kind"].string == (map.name.hasSuffix("00") ? "cell" : "plate"))
    }
    #expect(sheets["Index"]?["kind"].string == "document")
    #expect(sheets["grid"]?["placed_by"].string == "names")
    #expect(sheets["1102"]?["neighbors"]["e"].string == "1201")
    #expect(sheets["1203"]?["neighbors"]["e"] == .null)
    let links = try space.bolt("links", "--json", "Maps")["links"].map {
      "\($0["sheet"].plainText)>\($0["target"].plainText)"
    }
    #expect(Set(links).isSuperset(of: ["grid>1100", "grid>1200", "1100>1101", "1100>1104", "1200>1203"]))
    let findings = try space.binder().validate()
    #expect(findings.map(\.message) == ["it prints 1303 where 1203 lies"])
    #expect(findings.map(\.sheet) == ["grid"])

    let hydrants = export.maps.flatMap { export.town.hydrants(in: $0.shown) }
    #expect(try space.binder().marks().marks().count == Set(hydrants.map(\.id)).count)
    let crossing = try space.binder().search("Birch St & 2nd Ave").hits
    #expect(crossing.first?.sheet == "1101")
    #expect(crossing.contains { $0.sheet == "1100" })
    let nearest = try space.bolt("nearest", "Birch St & 2nd Ave", "--json", "Maps")["marks"]
    // The town's hydrants stand 11 m past a corner and 8.5 m from the street.
    #expect(abs((nearest[0]["meters"].double ?? 0) - 14) < 2)
    #expect((nearest[1]["meters"].double ?? 0) > 100)
    let trip = try space.bolt("route", "--from", "Birch St & 1st Ave", "Birch St & 7th Ave", "--json", "Maps").json
    #expect(abs((trip["meters"].double ?? 0) - 6 * 190) < 40)
  }

  @Test func aDocumentIsTextAndNeverAPlace() throws {
    let space = try Workspace.importing()
    let found = try space.binder("Raw").search("quartermaster")
    #expect(found.hits.isEmpty)
    #expect(found.nearby.map { "\($0.sheet) \($0.page)" } == ["Index 2"])
    #expect(try !space.binder("Raw").search("Birch Street").hits.contains { $0.sheet == "Index" })
    #expect(try space.bolt("book", "--out", "book.pdf", "Raw").status == 0)
    #expect(try space.shell("pdftotext book.pdf -").output.has("quartermaster"))
  }

  @Test func addressPointsPutItOnTheGroundAndMarksKeepTheirSpot() throws {
    let space = try Workspace.importing()
    let before = try space.contents("Raw", "pdf")
    try space.mark("add --sheet 1101 --at 700,300 --kind hazard --text propane", in: "Raw")
    try space.write(SampleBook().addressTable, "addresses.csv")
    #expect(try space.bolt("place", "--addresses", "addresses.csv", "Raw").status == 0)
    let errors = try space.groundErrors()
    #expect(errors.count == export.maps.count)
    #expect(errors.values.allSatisfy { $0 < 3 })
    #expect(try space.contents("Raw", "pdf") == before)
    #expect(
      try space.binder("Raw").search("214 Cedar St", addresses: space.root / "addresses.csv").hits.first?.certainty
        == .confirmed)
    let mark = try space.bolt("mark", "list", "--json", "Raw")["marks"][0]
    #expect(mark["x"].double == 700)
    #expect(mark["sheet"].string == "1101")
    #expect(mark["lon"].double != nil)
    #expect(mark["sheets"].items.map(\.plainText).contains("1100"))
    // The ground is kept without the file, until it is forgotten.
    #expect(try space.bolt("place", "Raw").status == 0)
    #expect(try space.groundErrors().values.count { $0 < 3 } == errors.count)
    #expect(try space.bolt("place", "--anew", "Raw").status == 0)
    #expect(try space.groundErrors().isEmpty)
  }

  @Test func centerlinesPutItOnTheGround() throws {
    let space = try Workspace.importing()
    try space.write(export.centerlines, "roads.csv")
    #expect(try space.bolt("place", "--centerlines", "roads.csv", "Raw").status == 0)
    #expect(try space.groundErrors().values.count { $0 < 3 } == export.maps.count)
  }

  @Test func controlPointsThatContradictAreNamed() throws {
    let space = try Workspace.importing()
    let (west, east) = (export.districts[0], export.districts[1])
    let stray = west.controlPoint(2, miss: Point(150, 0))
    try space.write(header + west.controlPoint(0) + west.controlPoint(1) + stray, "three.csv")
    let refused = try space.bolt("place", "--points", "three.csv", "Raw")
    #expect(refused.status == 1)
    #expect(refused.errors.has("three.csv:4 contradict"))
    #expect(try space.groundErrors().isEmpty)

    let good = west.controlPoint(0) + west.controlPoint(3) + east.controlPoint(1) + east.controlPoint(2)
    try space.write(header + stray + good + "1109,1,1,1,1\n1100,9999,1,1,1\n", "more.csv")
    let run = try space.bolt("place", "--points", "more.csv", "Raw")
    #expect(
      run.status == 1,
      "\(run.errors)")
    #expect(
      ["more.csv:2: it lies 150 m", "more.csv:7", "more.csv:8"].allSatisfy(run.errors.has),
      "\(run.errors)")
    #expect(try space.groundErrors().values.count { $0 < 2 } == export.maps.count)
  }

  @Test func aPlacementBelongsToItsDrawing() throws {
    let space = try Workspace.importing()
    try space.write(page { $0.text("Roster", from: Point(50, 50), size: 12) }, "Raw/Roster.pdf")
    let run = try space.bolt("place", "--scale", "1101=1:1,701", "--json", "Raw")
    #expect(run.status == 1)
    #expect(run["unplaced"].map(\.plainText) == ["Roster"])
    #expect(run.errors.has("may be no map"))
    try space.move("Raw/1101.pdf", "Raw/Downtown.pdf")
    try space.write(SampleBook().with { $0.isGeoreferenced = false }.page("A1"), "Raw/1202.pdf")
    let sheets = try space.sheets(in: "Raw")
    #expect(sheets["Downtown"]?["neighbors"]["e"].string == "1102")
    #expect(sheets["1202"]?["meters_per_point"] == .null)
    #expect(try space.binder("Raw").faults().contains { $0.has("stale-placement") && $0.has("1202") })
    try space.bolt("place", "Raw")
    #expect(try space.sheets(in: "Raw")["1102"]?["meters_per_point"].double?.rounded(places: 2) == 0.6)
    let wrong = try space.bolt("place", "--scale", "1102=1:1700", "--scale", "1100=1:1700", "--dry-run", "Raw")
    #expect(wrong.status == 1)
    #expect(wrong.errors.has("Give one scale that is right"))
  }

  @Test func placementsTravelWithTheEdition() throws {
    let space = try Workspace.importing()
    try space.shell("cp -r Raw Fresh; bolt place --scale 1101=1:1701 Raw; bolt link --out Maps Raw")
    #expect(try space.shell("mkdir Cloud; bolt publish Cloud Maps && bolt sync Cloud Engine").status == 0)
    #expect(try space.bolt("link", "--from", "Maps", "--out", "Next", "Fresh").status == 0)
    for binder in ["Engine", "Next"] {
      #expect(try space.sheets(in: binder)["1203"]?["meters_per_point"].double?.rounded(places: 2) == 0.6)
    }
    try space.write("{\"format\":1,\"sheets\":[{", "Next/placements.json")
    #expect(try space.binder("Next").faults().contains { $0.has("unreadable-placements") })
    #expect(try space.bolt("search", "214 Cedar St", "Next").status == 0)
    #expect(try space.bolt("place", "Next").status == 2)
    try space.write("{\"format\":2}", "Next/placements.json")
    #expect(try space.bolt("place", "Next").errors.has("Upgrade Bolt"))
    #expect(try space.text("Next/placements.json") == "{\"format\":2}")
  }

  @Test func placementsOfFormat1StillOpen() throws {
    let space = try Workspace()
    try space.shell("cp -r '\(Workspace.project)'/Tests/EndToEndTests/Formats/Placements1 Raw")
    let sheet = try #require(try space.sheets(in: "Raw")["1101"])
    #expect(sheet["placed_by"].string == "addresses")
    #expect(sheet["neighbors"]["e"].string == "1102")
    #expect(try space.groundErrors().values.count { $0 < 3 } == 2)
  }

  @Test func inATownOfLikeBlocksNoSheetIsMisplaced() throws {
    var repetitive = SampleExport(maps: 20)
    repetitive.isRepetitive = true
    let space = try Workspace.importing(repetitive)
    try space.bolt("place", "Raw")
    let series = try space.binder("Raw").load(.sheets).series
    let placed = repetitive.maps.compactMap { map in
      series.index(of: map.name).flatMap { series.isMeasured($0) ? (map: map, sheet: $0) : nil }
    }
    try #require(placed.count > 10)
    for (map, sheet) in placed {
      let projection = try #require(series.projection(from: sheet, onto: placed[0].sheet))
      let found = projection(map.point(of: map.area.center))
      #expect(found.distance(to: placed[0].map.point(of: map.area.center)) < 1, "\(map.name)")
    }
  }

  @Test func scansBecomeSheetsAtTheirResolution() throws {
    let space = try Workspace()
    try space.write(SampleBook().page("A1"), "map.pdf")
    try space.shell(
      """
      mkdir Scans; for kind in jpeg png tiff; do pdftoppm -$kind -r 50 -singlefile map.pdf Scans/Book_$kind; done
      head -c 9000 Scans/Book_jpeg.jpg > Scans/Book_cut.jpg
      """)
    let run = try space.bolt("import", "Scans", "--overview", "Book_png.png", "--out", "Raw")
    #expect(run.status == 1)
    #expect(run.errors.has("Book_cut.jpg: it is damaged"))
    #expect(run.output.has("bolt place --points"))
    let sheets = try space.binder("Raw").load(.sheets).series.sheets
    #expect(sheets.map(\.name) == ["grid", "jpeg", "tiff"])
    #expect(
      sheets.allSatisfy {
        $0.firstPage?.bounds.roundedNumbers == [0, 0, 792, 612] && $0.firstPage?.lettering == .pixels
      })
    #expect(try space.shell("pdfimages -j Raw/jpeg.pdf out && cmp out-000.jpg Scans/Book_jpeg.jpg").status == 0)
    try space.write("[limits]\nrender_megapixels = 1\n", "Large/bolt.ini")
    try space.shell("pdftoppm -png -r 150 -singlefile map.pdf Large/A1")
    #expect(
      try space.bolt("import", "Large", "--dry-run").errors.has("A1.png: its 1650 × 1275 pixels are past the limit"))
  }
}
