import BoltBase
import BoltGraphics
import BoltSamples
import BoltSystem
import Testing

extension Workspace {
  /// A pre-plan as a word processor would print it.
  func writePlan(_ lines: [String], _ path: String) throws {
    let plan = page { page in
      for (row, line) in lines.enumerated() { page.text(line, from: Point(60, 80 + 16 * Double(row)), size: 12) }
    }
    try write(plan, path)
  }

  func words(inPDF path: String) throws -> String {
    try run("pdftotext", ["-layout", path, "-"]).output.words.joined(separator: " ")
  }
}

/// The pages of Spec/Jobs, run as they are written.
struct GuideTests {
  private func run(_ name: String) throws -> (space: Workspace, output: String) {
    let space = try Workspace.withHydrants()
    for picture in ["floor.png", "square.png"] { try space.write(PNG.encode(Bitmap(width: 400, height: 300)), picture) }
    try space.writePlan(["Hazards: Chlorine in the pool room"], "Plans/210 Cedar St.pdf")
    let lines = try Files.readUTF8(Workspace.project / "Spec/Jobs/\(name).md").lines.filter { $0.hasPrefix("    ") }
    let run = try space.shell("set -e\n" + lines.joined(separator: "\n"))
    #expect(run.status == 0, "\(run.errors)")
    return (space, run.output)
  }

  @Test func hydrants() throws {
    let (space, output) = try run("Hydrants")
    #expect(output.has("Hydrant round, sheet A1"))
    #expect(output.has("1007 gpm or 3812 L/min flowed, 1822 gpm"))
    #expect(try space.mark("show H-3-2").json["mark"]["readings"].items["band"] == ["class AA"])
    #expect(try !space.bolt("nearest", "214 Cedar St", "--json", "Maps")["marks"]["ref"].contains("H-3-3"))
    let repairs = try space.text("repairs.csv").trimmed.lines
    #expect(repairs.count == 2 && repairs[1].hasPrefix("H-3-3,") && repairs[1].has("FAILED: Caps come off"))
    #expect(try space.words(inPDF: "hydrants.pdf").has("Flow test, every 5 years 2 of "))
  }

  @Test func prePlans() throws {
    let (space, output) = try run("Pre-plans")
    #expect(output.has("Chlorine in the pool room") && output.has("Cedar Hardware"))
    let page = try space.words(inPDF: "plan.pdf")
    #expect(["Cedar Court", "Propane tank", "555-0100", "4711", "First floor", "page 1"].allSatisfy(page.has))
    #expect(!page.has("page 2"))
    try space.bolt("runsheet", "214 Cedar St", "--out", "run.pdf", "Maps")
    let sheet = try space.words(inPDF: "run.pdf")
    #expect(sheet.has("Propane tank") && sheet.has("Chlorine"))
  }

  @Test func resources() throws {
    let (space, output) = try run("Resources")
    #expect(output.lines.contains { $0.has("Thermal camera") && $0.has("On E2") })
    #expect(try space.mark("list --kind incident --status closed")["marks"].count == 1)
    let report = try space.words(inPDF: "report.pdf")
    #expect(["CLOSED", "Ruiz, Okafor", "Freed the driver"].allSatisfy(report.has))
  }

  @Test func campus() throws {
    let (space, output) = try run("Campus")
    #expect(output.lines.contains { $0.has("Defibrillator") && $0.has("Lobby, by the elevator") })
    #expect(!output.has("Staff room") && !output.has("Parade"))
    #expect(
      try #require(output.firstRange(of: "Bridge closed")).lowerBound
        < #require(output.firstRange(of: "Paving")).lowerBound)
    #expect(try space.binder().settings.push.contact == "mailto:gis@heronlake.example")
  }

  @Test func surveys() throws {
    let (space, _) = try run("Surveys")
    #expect(try space.words(inPDF: "square.pdf").has("Standing 0 Sitting 1"))
    let rows = try space.text("survey.csv").lines
    #expect(rows[1].has("Blocked by a trailer,,45,") && rows[1].has("2026-03-14T09:30:00Z"))
    #expect(rows[2].has(",270,"))
    #expect(rows[0].hasSuffix(",width"))
  }

  @Test func water() throws {
    let (space, output) = try run("Water")
    #expect(output.has("“Use the floating strainer”"))
    #expect(output.lines.contains { $0.hasPrefix("Boat ramp") && $0.has("level 1.1 (low, falling, just now)") })
    #expect(space.exists("A3.png"))
    let site = try space.mark("list --kind water-source")["marks"]["id"][0]
    let (follower, _) = try space.start(
      "bash", ["-c", "'\(Workspace.program)' mark follow \(site) Maps >told"], until: "Following")
    defer { follower.stop() }
    for level in ["1.2", "3.5"] { try space.mark("edit \(site) --field level=\(level)") }
    try eventually("it tells") { try space.text("told").has("level 3.5 (high, rising") }
  }

  @Test func aJobOfTheDepartmentsOwn() throws {
    let space = try Workspace.withHydrants()
    let page = try Files.readUTF8(Workspace.project / "Spec/Reference/Forms.md")
    try space.write(page.lines.filter { $0.hasPrefix("    ") }.map(\.trimmed).joined(separator: "\n"), "Maps/bolt.ini")
    #expect(try space.binder().settings.warnings == [])
    #expect(try space.mark("check H-3-2 --fail snow").json["mark"]["available"] == .bool(false))
    let adding = "--kind extinguisher --address '214 Cedar St' --text Hall --field agent="
    #expect(try space.shell("bolt mark add \(adding)Sand Maps").errors.has("it is none of Water, Foam and Powder"))
    let id = try space.addMark(adding + "Foam")
    #expect(try space.bolt("report", "extinguishers", "--json", "Maps")["rows"]["agent"] == ["Foam"])
    try space.mark("check \(id)")
    #expect(try space.bolt("report", "extinguishers", "Maps").output.has("1 of 1 in time (100%)\nNone is due."))
  }
}
