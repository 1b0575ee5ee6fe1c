import Testing

@testable import BoltBase
@testable import BoltCLI
@testable import BoltSamples
@testable import BoltStore
@testable import BoltSystem

/// Runs the examples of the help and the manual. Analyst, Editions and the jobs have tests of their own.
struct ExampleTests {
  private func indentedBlocks(of page: String) throws -> [[String]] {
    let lines = try Files.readUTF8(Workspace.project / "Spec/\(page).md").lines
    return lines.split { !$0.hasPrefix("    ") && !$0.isEmpty }.map { $0.map(\.trimmed).filter { !$0.isEmpty } }.filter
    { !$0.isEmpty }
  }

  /// Every file that an example names, in `Start`.
  private func workspace() throws -> Workspace {
    let space = try Workspace()
    for (path, bytes) in sampleFiles() { try space.write(bytes, "Start" / path) }
    try SampleBook().with { $0.hasLinks = false }.write(to: space.root / "Start/Raw")
    try space.write("dpi = 20\n[feed county]\nformat = cap\nsource = ../alert.xml\n", "Start/Maps/bolt.ini")
    try space.write("[dropbox]\ntype = alias\nremote = \(space.root)/Work/cloud\n", "rclone.conf")
    try space.writeAlert("Start/alert.xml", headline: "Flood")
    try space.write("214 Cedar St\n", "Start/calls.txt")
    try space.write("Alder & 1st\t214 Cedar St\n", "Start/trips.txt")
    try space.write(
      "sheet,x,y,lon,lat\nB2,50,50,-123.42,45.31\nB2,550,50,-123.416,45.31\nB2,50,550,-123.42,45.3072\n",
      "Start/points.csv")
    var extract = ExtractDraft()
    extract.street("Aweg", at: 60)
    try space.write(extract.text, "Start/town.osm.pbf")
    let made = try space.shell(
      """
      set -e; mv Start Work; cd Work; mkdir cloud Scans; mv Atlas/*.pdf Maps
      cp -r Maps LastMonth; pdftoppm -r 20 -png -singlefile Maps/B2.pdf B2; bolt import B2.png --out Scans
      cp '\(Workspace.project)/Tests/EndToEndTests/Formats/Changes1/changes.json' bolt-changes.json
      bolt book --out atlas.pdf Maps; bolt import Export --overview Book_Front.pdf --out Book
      bolt mark import hydrants.csv --kind hydrant Maps; bolt publish dropbox:Apps/Bolt/Maps Maps
      cp B2.png square.png; bolt mark add --kind pre-plan --address '214 Cedar St' Maps
      printf 'id,lat,lon\\nF26-1,45.3071,-123.4181\\n' > incident.csv; bolt mark import incident.csv --kind incident Maps
      gis='-oo X_POSSIBLE_NAMES=lon* -oo Y_POSSIBLE_NAMES=lat* -a_srs EPSG:4326 -nlt POINT'
      ogr2ogr $gis hydrants.gpkg hydrants.csv; ogr2ogr $gis -f OpenFileGDB -nln wHydrant water.gdb hydrants.csv
      ogr2ogr $gis -f OpenFileGDB points.gdb addresses.csv; ogr2ogr -a_srs EPSG:4326 -select name streets.shp centerlines.csv
      openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -noenc -subj /CN=test -keyout key.pem -out cert.pem
      cd ..; mv Work Start
      """)
    try #require(made.status == 0, "\(made.errors)")
    return space
  }

  @Test func everyCommandRuns() throws {
    let space = try workspace()
    let pages =
      ["Crew", "Dispatch"] + "Making Marks Rendering Roads Search Server Sync Tables".words.map { "Reference/" + $0 }
    let lines = try Command.all.flatMap(\.examples) + pages.flatMap { try indentedBlocks(of: $0).joined() }
    // Signing in would reach for Dropbox, and following waits.
    let examples = lines.map { ($0.cut(at: "#")?.before ?? $0).trimmed }.distinct.filter {
      ($0.hasPrefix("bolt ") || $0.hasPrefix("parallel "))
        && !["bolt log", "bolt mark follow"].contains(where: $0.hasPrefix)
    }
    #expect(examples.count > 70)
    for example in examples {
      let made = example.words.drop { $0 != "--out" }.dropFirst().first ?? ""
      try space.shell("rm -rf Work; cp -a Start Work; cd Work; rm -rf \(made)")
      let data = ["town.osm.pbf", "--addresses addresses.csv"].first(where: example.has)
      if let data, example.hasPrefix("bolt update") || example.has("--from Maps") {
        try space.shell("cd Work; rm -rf Maps; bolt make \(data) --out Maps")
      }
      let folder = example == "bolt sync" ? "Work/Maps" : "Work"
      if example.hasPrefix("bolt serve") {
        let words =
          example.replacing("--host 0.0.0.0", with: "").words.dropFirst() + ["--host", "127.0.0.1", "--port", "0"]
        try space.start("env", ["-C", folder, Workspace.program] + words, until: " is at http").process.stop()
      } else {
        let run = try space.shell("cd \(folder); " + example)
        let mayFindFault = ["audit", "diff", "link --rect", "mark take", "--kind vehicle"].contains(where: example.has)
        #expect(run.status <= (mayFindFault ? 1 : 0), "\(example): \(run.errors)")
      }
    }
  }

  @Test func everyRequestIsAnsweredAndEverySettingRead() throws {
    let space = try Workspace(.small)
    let (server, url) = try space.serve()
    defer { server.stop() }
    for page in ["Dispatch", "Reference/Server"] {
      let script = try #require(indentedBlocks(of: page).first).joined(separator: "\n")
      let run = try space.shell(
        "set -e; TOKEN=\(space.served?.token ?? ""); curl() { command curl -f --noproxy '*' \"$@\"; }\n"
          + script.replacing("http://127.0.0.1:8080/", with: url))
      #expect(run.status == 0, "\(page): \(run.errors)")
      #expect(run.output.has("incident"), "\(page): \(run.errors)")
    }
    let settings = try ["Reference/Settings", "Dispatch"].flatMap(indentedBlocks).filter { $0[0].hasPrefix("[") }
      .joined()
    let read = try Settings(text: settings.joined(separator: "\n"), path: "bolt.ini")
    #expect(read.warnings == [])
    #expect(read.title == "Heron Lake")
    #expect(read.feeds.map(\.format) == ["nws", "usgs", "nwps"])
  }
}
