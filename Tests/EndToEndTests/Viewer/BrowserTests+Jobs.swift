import BoltBase
import BoltGraphics
import BoltSamples
import BoltSystem
import Testing

extension Browser {
  func go(_ view: String) throws { try value("go(arguments[0])", ("#/" + view).json) }

  func click(_ point: Point) throws {
    let finger = [
      JSON(["type": "pointerMove", "x": point.x.whole, "y": point.y.whole]),
      JSON(["type": "pointerDown", "button": 0]),
      JSON(["type": "pointerUp", "button": 0]),
    ]
    try call("/actions", JSON(["actions": [JSON(["type": "pointer", "id": "finger", "actions": finger])]]))
  }

  /// Sets a control as a person would.
  func choose(_ value: String, in selector: String) throws {
    try self.value(
      "(e => { e.value = arguments[1]; for (const name of ['input', 'change']) e.dispatchEvent(new Event(name)); })(document.querySelector(arguments[0]))",
      selector.json, value.json)
  }

  /// Taps a button that saves a file, and returns that.
  func saved(by label: String, in space: Workspace) throws -> [UInt8] {
    try tap("#panel button", label)
    try eventually("\(label) is saved") {
      try space.shell("mv downloads/*-20*.{csv,geojson,png,txt} -t . 2>/dev/null; mv ./*-20*.* saved").status == 0
    }
    return try space.read("saved")
  }

  /// With axe-core, where that is installed, and as a picture.
  func inspect(_ name: String) throws {
    try snap(name)
    guard engine == .chromium, Files.exists(BrowserTests.axe) else { return }
    if try value("typeof axe").string == "undefined" {
      try devTools("Runtime.evaluate", JSON(["expression": try Files.readUTF8(BrowserTests.axe)]))
    }
    let faults = try value("axe.run().then(({violations}) => violations.map(v => v.id + ' ' + v.nodes[0].target))")
    #expect(faults.items == [], "\(name)")
  }
}

extension Workspace {
  func place(of query: String) throws -> LonLat {
    try #require(LonLat(try bolt("search", query, "--json", "Maps")["hits"][0]))
  }
}

extension BrowserTests {
  @Test(arguments: Browser.Engine.allCases) func anIncidentFromTheTonesToItsTotals(engine: Browser.Engine) throws {
    let space = try townWithStation()
    let (server, url) = try space.serve()
    let browser = try Browser(space, engine)
    defer { server.stop() }
    func report(_ unit: String, at crossing: String) throws {
      let place = try space.place(of: crossing)
      try space.post(url + "api/positions", ["unit": unit, "lon": place.lon, "lat": place.lat])
    }
    try report("E1", at: "Cedar & 3rd")
    try report("R2", at: "Birch & 2nd")
    try space.mark("edit R2 --field tools='jaws, foam' --field fuel_use='5 mpg' --field hourly_cost=90")
    try browser.open(url + "#/find/115 Cedar St")
    try browser.waitForText("115 CEDAR ST", in: "#call-head")
    try space.post(url + "api/calls", ["id": "F26-1", "text": "<b>CRASH</b> 214 CEDAR ST"])
    try browser.waitForText("Call F26-1<b>CRASH</b> 214 CEDAR ST", in: "#offers")
    #expect(try browser.texts("#call h2") == ["115 CEDAR ST"])
    #expect(try browser.isInClearView(".target"))
    try browser.inspect("offer")
    try browser.tap("#offers button", "Go")
    try browser.waitForText("214 CEDAR ST", in: "#call-head")
    #expect(try browser.texts(".offer") == [])
    #expect(try browser.texts(".pin small").contains("E1"))

    try browser.tap("#call a", "Open the incident")
    try browser.wait("document.querySelectorAll('.suggestion').length === 2")
    #expect(try browser.texts(".suggestion b") == ["Vehicle E1", "Vehicle R2"])
    try browser.choose("jaws", in: "select[name=needs]")
    #expect(try browser.texts(".suggestion b") == ["Vehicle R2"])
    try browser.inspect("incident")
    try browser.tap(".suggestion button")
    try browser.go("settings")
    try browser.choose(space.mark("show R2").json["mark"]["id"].plainText, in: "select[name=vehicle]")
    try browser.waitForText("Respond to F26-1", in: "#offers")
    try browser.tap("#offers button", "Acknowledge")
    try browser.go("list/vehicle")
    try browser.waitForText("Assigned: R2 to F26-1")
    try browser.inspect("vehicles")
    try browser.tap("#panel .row", "R2")
    try browser.type("Use the alley\u{E007}", into: "input[name=message]")
    try browser.waitForText("Use the alleySent just now, NOT acknowledged")
    try browser.waitForText("Acknowledged")
    try browser.inspect("vehicle")
    try browser.tap("#offers button", "Acknowledge")

    try space.post(url + "api/calls", ["id": "F26-1", "text": "CRASH 210 CEDAR ST"])
    try browser.waitForText("NEW PLACE: 210 CEDAR ST", in: "#call-alarm")
    try browser.tap("#call-alarm button")
    try browser.waitForText("210 CEDAR ST", in: "#call-head")
    try browser.tap("#call a", "Open the incident")
    try browser.value("window.confirm = () => true")
    try browser.tap("#panel button", "Close it")
    try browser.tap("#panel a", "Report")
    try browser.waitForText("Incident F26-1: CLOSED")
    try browser.waitForText("released; 0 ft")
    try browser.waitForText("CALL CLOSED", in: "#call-alarm")
    try browser.inspect("report")
    try browser.go("totals/vehicle")
    try browser.waitForText("R2: 0 ft")
    try browser.go("list/incident")
    try browser.waitForText("0 listed")
    try browser.choose("past", in: "select[name=show]")
    try browser.type("foam", into: "input[name=filter]")
    try browser.waitForText("1 listed")
    try browser.wait("outbox.waiting.length === 0")
    #expect(try space.mark("list --kind vehicle --current")["marks"].count == 2)
    #expect(try browser.errors() == [])
  }

  @Test func anyKindIsListedFoundAndSavedOffline() throws {
    let space = try town()
    try space.write(PNG.encode(Bitmap(width: 40, height: 30)), "cap.png")
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    try browser.open(url + "#/marks")
    #expect(try browser.texts(".jobs a") == ["HHydrant list", "KKey box list", "AAlert list"])
    try browser.inspect("jobs")
    try browser.waitForText("Ready offline", in: "#status")
    try space.shell("kill -STOP \(server.id)")
    try browser.move(to: space.place(of: "214 Cedar St"), heading: 0)
    try browser.tap(".jobs a", "Hydrant")
    try browser.type("flow>=1500", into: "input[name=filter]")
    let strong = try space.mark("list --field 'flow>=1500'")["marks"]["ref"]
    try browser.waitForText("\(strong.count) listed")
    try browser.inspect("list")
    #expect(
      try String(utf8: browser.saved(by: "CSV", in: space)).trimmed.lines.sorted()
        == space.shell("bolt mark list --field 'flow>=1500' --csv Maps").output.trimmed.lines.sorted())
    #expect(
      try JSON(parsing: browser.saved(by: "GeoJSON", in: space))["features"].items.map {
        $0["properties"]["ref"].plainText
      }.sorted() == strong.sorted())
    #expect(try browser.saved(by: "Picture", in: space).count > 50_000)
    if let folder = Environment["BOLT_SCREENSHOTS"] {
      try Files.copy(space.root / "saved", to: folder / "list-picture.png")
    }
    try browser.tap("#panel button", "Nearest to me")
    try browser.waitForText("Hydrant H-3-2", in: "#call-head")
    #expect(try browser.texts("path.route").count == 1)
    try browser.tap("#call a", "Open the mark")
    try browser.type(space.root / "cap.png", into: "input[name=comment-photo]")
    try browser.type("Cap is cracked\u{E007}", into: "input[name=comment]")
    try browser.wait("document.querySelector('.said img')?.naturalWidth === 40")
    try space.shell("kill -CONT \(server.id)")
    try browser.wait("outbox.waiting.length === 0 && document.querySelector('.said img')?.src.includes('photos/')")
    let shown = try space.mark("show H-3-2").json
    #expect(shown["mark"]["photo"].isNull)
    #expect(space.exists("Maps/Marks/Photos" / shown["history"].items[0]["comment_photo"].plainText))
    #expect(try browser.errors() == [])
  }

  @Test func alertsExitsAndGuides() throws {
    let space = try town()
    try space.write("units = feet\n[numbers]\nCampus police = (555) 010-0199\n", "Maps/bolt.ini")
    let guide = page {
      $0.text("Station generator", from: Point(60, 80), size: 24)
      $0.text("Open the fuel valve before starting.", from: Point(60, 130), size: 12)
    }
    try space.write(guide, "Maps/Documents/Manual.pdf")
    try space.mark("add --kind defibrillator --address '222 Cedar St' --text 'Lobby, by the elevator'")
    try space.mark("add --kind defibrillator --address '218 Cedar St' --text Gym --status 'out of service'")
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    try browser.open(url + "#/sheet/A1")
    try browser.value(
      "window.notes = [], window.Notification = {permission: 'granted'}, ServiceWorkerRegistration.prototype.showNotification = (title, {body}) => notes.push(body), 0"
    )
    try browser.waitForText("Ready offline", in: "#status")
    try space.writeAlert("alert.xml", headline: "&lt;img src=x&gt; Creek over the road")
    try space.bolt("feed", "--format", "cap", "--source", "alert.xml", "Maps")
    try browser.waitForText("<img src=x> Creek over the road", in: "#offers")
    try browser.wait("notes.length === 1")
    try browser.tap("#offers .close")
    try browser.go("new-alert")
    try browser.type("Hall B is closed", into: "textarea")
    try browser.choose("low", in: "select[name=priority]")
    try browser.tap("#panel button", "Post")
    try browser.waitForText("3 listed")
    #expect(try browser.texts("#panel .row b").last == "Hall B is closed")
    #expect(try browser.texts(".offer") == [])
    try browser.inspect("alerts")
    try browser.wait("outbox.waiting.length === 0")
    #expect(try space.mark("list --text 'Hall B' --current")["marks"][0]["fields"]["until"].string != nil)

    try browser.move(to: space.place(of: "214 Cedar St"), heading: 0)
    try browser.go("help")
    #expect(try browser.value("document.querySelector('#panel a').href").string == "tel:5550100199")
    try browser.type("fuel gener", into: "input[name=guides]")
    try browser.waitForText("Station generatorManual, page 1")
    try browser.inspect("help")
    try browser.tap("#panel button", "Torch")
    try browser.tap(".torch")
    try browser.tap("#panel .row", "Station generator")
    try browser.waitForSheet("Manual")
    #expect(try browser.texts(".match").count == 1)
    try browser.go("help")
    try browser.tap("#panel button", "Nearest defibrillator")
    try browser.waitForText("Lobby, by the elevator")
    let sine = "new DOMMatrix(getComputedStyle(document.querySelector('.way svg')).transform).b"
    try browser.wait(sine + " > 0.9")
    try browser.value(
      "dispatchEvent(new DeviceOrientationEvent('deviceorientationabsolute', {alpha: 180 + screen.orientation.angle, absolute: true}))"
    )
    try browser.wait(sine + " < -0.9")
    try browser.inspect("arrow")
    #expect(try browser.errors() == [])
  }

  @Test func aGaugeWithItsGraphAndItsCrossing() throws {
    let space = try town()
    let feeds =
      "[feed creek]\nformat = usgs\nsource = ../gauge.json\n[feed outlook]\nformat = nwps\nsource = ../forecast.json\ngauge = USGS-0042\n"
    try space.write(
      feeds + "[kind water-source]\nbands.stage = 0 low red, 2 usable blue, 5 flood orange\n", "Maps/bolt.ini")
    let rows = [5.8, 6.4, 6.1].enumerated().map {
      JSON(["validTime": Timestamp(seconds: Timestamp.now.seconds + Int64($0 + 1) * 7200).text, "primary": $1])
    }
    try space.write(JSON(["primaryUnits": "ft", "data": rows]).bytes, "forecast.json")
    try space.writeGauge("gauge.json", (0..<30).map { 2.2 + Double($0 * $0) / 400 }, quartersAgo: 1)
    try space.bolt("feed", "Maps")
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    try browser.open(url + "#/list/water-source")
    try browser.waitForText("usable, rising")
    try space.writeGauge("gauge.json", [5.1])
    try space.bolt("feed", "Maps")
    try browser.waitForText("stage rose into flood", in: "#offers")
    space.remove("gauge.json")
    try space.bolt("feed", "Maps")
    try browser.tap("#offers button", "Show")
    try browser.waitForText("Feed creek is down: there is no such file. Last fetched")
    try browser.waitForText("5.1 ft (flood, rising, ")
    try browser.waitForText("Forecast: highest 6.4 ft (flood)")
    #expect(
      try browser.value("Array.from(document.querySelectorAll('.graph polyline'), line => line.points.length)").items
        .map(\.int) == [31, 4])
    try browser.inspect("gauge")
    #expect(try browser.errors() == [])
  }

  @Test func aSurveyIsRecordedPlayedBackAndCleared() throws {
    let space = try town()
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    try browser.open(url + "#/sheet/A1")
    try browser.go("new-survey")
    try browser.type("Lanes", into: "input[name=name]")
    for (sign, meaning) in [("●", "Pothole"), ("▲", "Low branch")] {
      try browser.tap(".signs button", sign)
      try browser.type(meaning, into: "input[name='symbol \(sign)']")
    }
    try browser.inspect("survey-form")
    try browser.tap("#panel button", "Start")
    func record(_ name: String, at point: Point, facing step: Point? = nil) throws {
      try browser.click(point)
      try browser.waitForText("tap the symbol")
      if let step { try browser.touch((point, point + step)) }
      try browser.tap("#panel .kinds button", name)
    }
    try record("Pothole", at: Point(600, 300), facing: Point(90, 0))
    try record("Low branch", at: Point(800, 500))
    try record("Low branch", at: Point(900, 400))
    try browser.waitForText("Low branch: 2")
    try browser.tap("#panel button", "Undo")
    try browser.waitForText("Low branch: 1")
    try browser.tap("#panel .row", "Pothole")
    try browser.choose("2026-01-02T03:04:05", in: "input[name=observed]")
    try browser.tap("#back")
    try browser.waitForText("Pothole: 1")
    #expect(try browser.value("survey.state.pins.map(pin => pin.opacity < 0.5)").items == [.bool(true), .bool(false)])
    try browser.inspect("survey")
    try browser.choose("0", in: "input[name=moment]")
    #expect(try browser.texts("#panel .kinds button") == ["●Pothole: 1", "▲Low branch: 0"])
    #expect(try browser.texts(".pin .facing").count == 1)
    try browser.tap("#panel button", "Clear")
    try browser.waitForText("Pothole: 0")
    try browser.choose("1", in: "select[name=round]")
    try browser.waitForText("Pothole: 1")
    try browser.go("new-survey")
    try browser.choose(
      browser.value("document.querySelector('select[name=start]').lastChild.value").plainText, in: "select[name=start]")
    #expect(
      try browser.value("Array.from(document.querySelectorAll('#panel .row input'), e => e.value)").items.map(
        \.plainText) == ["Pothole", "Low branch"])
    try browser.wait("outbox.waiting.length === 0")
    let kept = try space.mark("list --field survey=Lanes --sort symbol")["marks"]
    #expect(kept.count == 2)
    #expect(kept.contains { abs(($0["heading"].double ?? 0) - 90) < 3 })
    #expect(try browser.errors() == [])
  }
}
