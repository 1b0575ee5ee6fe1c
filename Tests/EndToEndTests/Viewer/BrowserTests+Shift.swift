import BoltBase
import BoltSystem
import Testing

extension Browser {
  /// Takes over the receiver and listens to the voice, which works in both engines.
  func rideAlong() throws {
    try value(
      """
      (window.heard = [], voice.say = (say => function (words) { heard.push(words); say.call(this, words); })(voice.say),
       navigator.geolocation.watchPosition = (found, failed) => (Object.assign(window, {found, failed}), 1),
       preferences.set('locate', 'yes'), preferences.set('sound', 'yes'), position.resume(), null)
      """)
  }

  func drive(to place: LonLat, heading: Double, accuracy: Double = 8) throws {
    let coords =
      "{longitude: \(place.lon), latitude: \(place.lat), accuracy: \(accuracy), heading: \(heading), speed: 12}"
    try value("void found({coords: \(coords), timestamp: Date.now()})")
  }

  func waitToHear(_ words: String) throws { try wait("heard.some(said => said.includes('\(words)'))") }
}

extension BrowserTests {
  private func place(of query: String, in space: Workspace) throws -> LonLat {
    try #require(LonLat(space.bolt("search", query, "--json", "Maps")["hits"][0]))
  }

  @Test(arguments: Browser.Engine.allCases) func aWholeCallFromDispatch(engine: Browser.Engine) throws {
    let space = try townWithStation()
    try space.mark("add --kind hazard --address 'Cedar & 1st' --text 'Wires down'")
    let (server, url) = try space.serve()
    let browser = try Browser(space, engine)
    defer { server.stop() }
    try space.post(url + "api/positions", ["unit": "E2", "lon": -123.41, "lat": 45.31])
    try browser.open(url)
    try browser.rideAlong()
    let vehicle = try space.bolt("mark", "list", "--kind", "vehicle", "--json", "Maps")["marks"][0]["id"]
    try browser.value("preferences.remember('vehicle', arguments[0])", vehicle)
    let message = "STRUCTURE FIRE 214 CEDAR ST APT 3 X: 2ND AVE / 3RD AVE SMOKE SHOWING"
    try space.post(url + "api/calls", ["id": "F1", "text": message])
    try browser.waitToHear("214 cedar street apartment 3")
    try browser.tap("#offers button", "Go")
    try browser.waitForText("214 CEDAR STUnit 3", in: "#call-head")
    try browser.waitForText(message, in: "#call-message")
    try browser.waitForText("before the house", in: "#call .chosen")
    try browser.snap("shift-card")

    let incident = try space.bolt("mark", "list", "--kind", "incident", "--json", "Maps")["marks"][0]["id"].plainText
    let first = try space.bolt("nearest", "214 Cedar St", "--json", "Maps")["marks"][0]
    try space.mark(
      "edit \(incident) --field 'hydrant_of_e3=\(first["ref"].plainText) \(first["id"].plainText.prefix(8))'")
    try browser.waitForText("Taken by E3", in: "#call .hydrant:not(.chosen)")
    try browser.tap("#call .chosen")
    try browser.tap("#call button", "Use this one")
    try eventually("the others hear of it") {
      try space.bolt("mark", "show", incident, "Maps").output.has("hydrant_of_e2")
    }
    try browser.waitForText("Yours", in: "#call .chosen")
    try browser.snap("shift-water")

    let (corner, house) = (try place(of: "Cedar & 1st", in: space), try place(of: "214 Cedar St", in: space))
    try browser.drive(to: place(of: "Birch & 1st", in: space).moved(by: Point(6, -20)), heading: 180)
    try browser.waitToHear("turn left onto cedar street")
    try browser.waitToHear("hazard: wires down")
    try browser.wait("document.body.classList.contains('driving')")
    try browser.snap("shift-driving")
    try eventually("its position is shared") {
      try space.http(url + "api/positions").json["positions"].items.first?["lon"].double != -123.41
    }
    for jitter in [-12.0, 9, -7, 11] {
      try browser.drive(to: corner.moved(by: Point(jitter / 2, 100 + jitter)), heading: 180)
    }
    #expect(try browser.value("heard.filter(said => said.includes('turn left')).length").int ?? 0 <= 2)
    try browser.drive(to: corner, heading: 180, accuracy: 300)
    try browser.waitForText("POSITION TOO ROUGH", in: "#call-turn")
    try browser.value("void failed({code: 2})")
    try browser.waitForText("POSITION LOST", in: "#call-turn")
    try browser.drive(to: corner, heading: 180)
    try browser.value(
      "(navigator.geolocation.getCurrentPosition = (found, failed) => failed(), position.confirm(position.fix), null)")
    try browser.waitForText("POSITION LOST", in: "#call-turn")
    #expect(try browser.texts("#call .turn") == [])
    try browser.snap("shift-lost")

    try space.post(url + "api/calls", ["id": "F1", "text": "EVERYONE IS OUT"])
    try browser.waitForText("EVERYONE IS OUT", in: "#call-message .update")
    try browser.waitToHear("everyone is out")
    #expect(try browser.texts("#call-alarm") == [""])
    try browser.drive(to: house.moved(by: Point(-5, -20)), heading: 90)
    try browser.waitForText("Left of the porch", in: "#call-hazards")
    #expect(try browser.isInClearView(".target"))
    try browser.snap("shift-scene")

    try browser.type("115 Alder St\u{E007}", into: "#query")
    try browser.waitForText("Make this the call", in: "#panel")
    #expect(try browser.texts("#call h2 a") == ["214 CEDAR ST"])
    try browser.snap("shift-lookup")
    try browser.reopen(browser.value("location.href").plainText)
    try browser.waitForText("Make this the call", in: "#panel")
    try browser.tap("#panel a", "Back to the call")
    try browser.waitForText("214 CEDAR STUnit 3", in: "#call-head")

    try space.post(url + "api/calls", ["id": "F1", "text": "CORRECTION 310 BIRCH ST"])
    try browser.waitForText("NEW PLACE: 310 BIRCH ST", in: "#call-alarm")
    #expect(try browser.texts("#call .turn, path.route") == [])
    try browser.snap("shift-moved")
    try browser.tap("#call-alarm button")
    try browser.waitForText("310 BIRCH ST", in: "#call h2")
    #expect(try browser.texts("#call-alarm") == [""])
    try space.post(url + "api/calls", ["id": "F1", "text": "CORRECTION 310 BIRCH ST", "status": "cancelled"])
    try browser.waitForText("CALL CANCELLED", in: "#call-alarm")
    try browser.value("(preferences.set('night', 'yes'), applyNightMode())")
    if engine == .chromium { try browser.resize(390, 844) }
    try browser.snap("shift-canceled")
    try space.post(url + "api/calls", ["id": "F2", "text": "REKINDLE 310 BIRCH ST"])
    try browser.tap("#offers button", "Go")
    try browser.waitForText("REKINDLE", in: "#call-message")
    #expect(try browser.texts("#call-alarm") == [""])
    #expect(try browser.errors() == [])
  }

  @Test func aTypedCallHearsDispatchAndMovesToTheFire() throws {
    let space = try townWithStation()
    try space.mark("add --kind key-box --address '218 Cedar St' --text 'Under the mat'")
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    try browser.open(url + "#/find/214 Cedar St")
    let before = try browser.offeredHydrants()
    try space.post(url + "api/calls", ["id": "F1", "text": "FIRE 214 CEDAR ST", "lon": -123.41, "lat": 45.306])
    try browser.waitForText("Dispatch's coordinates lie", in: "#call-hazards")
    let printed = try browser.devTools("Page.printToPDF", JSON(["printBackground": false]))["data"].plainText
    try space.write(printed, "printed")
    let text = try space.shell(
      "base64 -d printed > run.pdf; cp run.pdf \"${BOLT_SCREENSHOTS:-.}/printed.pdf\"; pdftotext run.pdf -"
    ).output
    #expect(
      ["214 CEDAR ST", "Propane", "Left of the porch", "Hydrant H-3-2", "Turn left"].allSatisfy(text.has), "\(text)")
    #expect(!text.has("Under the mat"))

    try browser.tap("#call button", "The fire is here")
    try browser.touch((Point(1050, 200), Point(1050, 200)))
    try browser.waitForText("Fire near 214 CEDAR ST", in: "#call h2")
    #expect(try browser.offeredHydrants() != before)
    func address() throws -> String? {
      try space.bolt("mark", "list", "--kind", "incident", "--json", "Maps")["marks"][0]["address"].string
    }
    try eventually("the incident moves") { try address() == nil }
    #expect(try browser.texts("#call-alarm") == [""])
    try browser.snap("shift-fire")
    try browser.tap("#toast button", "Undo")
    try eventually("it moves back") { try address() != nil }
    #expect(try browser.offeredHydrants() == before)
    #expect(try browser.texts("#call-alarm") == [""])

    try space.post(url + "api/calls", ["id": "F2", "text": "SMOKE AT 212 CEDAR ST"])
    try browser.waitForText("(not placed)", in: "#offers")
    try browser.tap("#offers button", "Go")
    try browser.waitForText("SMOKE AT 212 CEDAR ST", in: "#panel .text")
    try browser.snap("shift-unplaced")
    try browser.tap("#panel a", "210 CEDAR ST")
    try browser.waitForText("SMOKE AT 212 CEDAR ST", in: "#call-message")
    #expect(try browser.texts("#call-alarm") == [""])
    #expect(try browser.errors() == [])
  }

  @Test func aCallWhoseAddressIsTakenBackNeverReturnsToIt() throws {
    let space = try townWithStation()
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    let updates =
      ["FIRE 214 CEDAR ST", "NOW AT 950 WALNUT"] + (1...22).map { "ALL OUT" + String(repeating: "!", count: $0) }
    for text in updates { try space.post(url + "api/calls", ["id": "F1", "text": text]) }
    try browser.open(url)
    try browser.tap("#offers button", "Go")
    try browser.waitForText("An update may have changed the address")
    #expect(try browser.value("call.hit").isNull)
  }

  @Test func anAddressInPassingIsToldAndDoesNotMoveTheCall() throws {
    let space = try town()
    try space.mark("add --kind alert --sheet A1 --text Parade --field until=2020-07-04")
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    for text in ["FIRE 214 CEDAR ST", "KEYHOLDER ENROUTE FROM 310 BIRCH ST", "EVERYONE OUT OF 214 CEDAR ST"] {
      try space.post(url + "api/calls", ["id": "F1", "text": text])
    }
    try browser.open(url)
    try browser.tap("#offers button", "Go")
    try browser.waitForText("AN UPDATE NAMES 310 BIRCH ST. The call has not moved.", in: "#call")
    #expect(try browser.value("call.hit.title").plainText == "214 CEDAR ST")
    #expect(try browser.value("document.getElementById('banners').textContent").plainText == "")
  }

  @Test func anOldEditionSaysItsAge() throws {
    let space = try town()
    try space.shell("touch -d '800 days ago' Maps/*.pdf")
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    try browser.open(url)
    try browser.waitForText("Maps from 800 days ago", in: "#status")
  }

  @Test func anIPadsCompassCountsFromItsUprightTop() throws {
    let space = try town()
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    try browser.open(url)
    func facing(accuracy: Int) throws -> String {
      try browser.value(
        """
        (Object.defineProperty(window, 'orientation', {value: -90, configurable: true}),
         compass.turned({webkitCompassHeading: 100, webkitCompassAccuracy: \(accuracy)}),
         byId('panel').style.getPropertyValue('--facing'))
        """
      ).plainText
    }
    #expect(try [facing(accuracy: 10), facing(accuracy: -1)] == ["10deg", ""])
  }
}
