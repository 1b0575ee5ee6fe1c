import BoltBase
import BoltGraphics
import BoltSamples
import BoltSystem
import Testing

extension Browser {
  fileprivate func fill(_ answers: KeyValuePairs<String, String>) throws {
    for (name, value) in answers {
      try wait("document.getElementsByName('field.\(name)').length")
      try self.value("document.getElementsByName('field.\(name)')[0].value = ''")
      try type(value, into: "[name='field.\(name)']")
    }
  }

  /// The words of what Chromium would print, with a form feed after each page.
  fileprivate func printed(_ name: String, in space: Workspace) throws -> String {
    try space.write([UInt8](base64: devTools("Page.printToPDF", JSON([:]))["data"].plainText), "printed.pdf")
    if let folder = Environment["BOLT_SCREENSHOTS"] {
      try Files.write(space.read("printed.pdf"), to: folder / name + ".pdf")
    }
    return try space.run("pdftotext", ["-layout", "printed.pdf", "-"]).output
  }

  /// The browser's own subscription would reach for its maker's service.
  fileprivate func subscribe(to service: PushService) throws {
    try devTools("Browser.grantPermissions", JSON(["permissions": ["notifications", "geolocation"]]))
    try value(
      "(PushManager.prototype.getSubscription = async () => null, PushManager.prototype.subscribe = async () => ({toJSON: () => arguments[0]}), 0)",
      JSON(["endpoint": service.origin + "/tablet", "keys": service.keys]))
    try go("settings")
    try tap("#push input")
  }
}

extension BrowserTests {
  @Test(arguments: Browser.Engine.allCases) func aRoundOfHydrantsOutOfReach(engine: Browser.Engine) throws {
    let space = try town()
    let (server, url) = try space.serve()
    let browser = try Browser(space, engine)
    defer { server.stop() }
    try browser.open(url + "#/sheet/A1")
    try browser.waitForText("Ready offline", in: "#status")
    let due = try space.bolt("report", "round", "--sheet", "A1", "--json", "Maps")["rows"]["number"]
    try space.shell("kill -STOP \(server.id)")
    try browser.go("marks")
    try browser.tap(".reports a", "Hydrant round")
    try browser.waitForText("0 of \(due.count) in time")
    #expect(try browser.texts("#panel .row b").sorted() == due.sorted())
    try browser.inspect("round")
    try browser.tap("#panel .row", "H-3-2")
    try browser.tap("#panel button", "Save")
    try browser.waitForText("“Can be reached” has neither passed nor failed")
    try browser.tap("input[name='check.Caps come off'][value=fail]")
    try browser.tap("#panel button", "Pass the rest")
    try browser.fill(["remarks": "<b>Seized</b>"])
    try browser.inspect("check")
    try browser.tap("#panel button", "Save")
    try browser.waitForText("FAILED: Caps come off. It is out of service.", in: "#toast")
    #expect(try browser.texts("#panel .row b").sorted() == due.filter { $0 != "H-3-2" }.sorted())

    try browser.go("report/flow-round")
    try browser.tap("#panel .row", "H-3-1")
    try browser.fill(["static": "60", "residual": "80", "pitot": "36"])
    try browser.tap("#panel button", "Save")
    try browser.waitForText("Are the two swapped?")
    try browser.fill(["static": "85"])
    try browser.waitForText("uncertain")
    try browser.fill(["static": "80", "residual": "60"])
    try browser.waitForText("1007 gpm flowed, 1822 gpm at 20 psi")
    try browser.inspect("flow-test")
    try browser.tap("#panel button", "Save")
    try browser.waitForText("It is class AA.", in: "#toast")
    try browser.go("report/repairs")
    try browser.waitForText("<b>Seized</b>")
    try browser.tap("#panel .row", "H-3-2")
    try browser.waitForText("Withdraw")
    try browser.inspect("hydrant")

    try space.shell("kill -CONT \(server.id)")
    try browser.wait("outbox.waiting.length === 0")
    #expect(try space.mark("show H-3-1").json["mark"]["fields"]["flow"].plainText == "1822 gpm")
    #expect(try space.bolt("report", "repairs", "--json", "Maps")["rows"]["remarks"] == ["<b>Seized</b>"])
    try browser.go("report/hydrants")
    if engine == .chromium {
      let saved = try String(utf8: browser.saved(by: "CSV", in: space)).trimmed.lines
      #expect(try saved == space.bolt("report", "hydrants", "--csv", "Maps").output.trimmed.lines)
      #expect(try browser.printed("hydrants", in: space).has("1822 gpm"))
    }
    #expect(try browser.errors() == [])
  }

  @Test func aPrePlanIsMadeLeadsTheCardAndPrints() throws {
    let space = try townWithStation()
    try space.write(PNG.encode(Bitmap(width: 900, height: 1200)), "floor.png")
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    try browser.open(url + "#/find/214 Cedar St")
    try browser.tap("#call button", "Start a pre-plan")
    try browser.fill([
      "name": "Cedar Court", "occupancy": "Apartments, 6 units", "hazards": "Truss roof\nOxygen in 2B",
      "contacts": "Manager (555) 010-0142", "key_box": "Rear door 8642",
    ])
    try browser.inspect("plan-form")
    try browser.tap("#panel button", "Save")
    try browser.wait("document.querySelector('#panel a[href=\"tel:5550100142\"]')")
    try browser.type(space.root / "floor.png", into: "input[name=comment-photo]")
    try browser.type("First floor\u{E007}", into: "input[name=comment]")
    try browser.wait("outbox.waiting.length === 0 && document.querySelector('.said img')?.src.includes('photos/')")
    try browser.tap(".said .photo")
    try browser.wait("pictureView.size.join() === '900,1200'")
    try browser.inspect("plan")
    try browser.tap("#panel a", "Print")
    let open = try browser.printed("plan-public", in: space)
    #expect(open.has("Truss roof") && !open.has("8642") && !open.has("0142"))
    try browser.tap("#panel label input")
    let whole = try browser.printed("plan", in: space)
    #expect(whole.has("8642") && whole.has("First floor") && whole.parts("\u{C}").filter { !$0.isEmpty }.count == 1)

    func card() throws -> String { try browser.value("byId('call-hazards').innerText").plainText }
    try space.post(url + "api/calls", ["id": "F1", "text": "SMOKE 214 CEDAR ST APT 2B"])
    try browser.go("find/SMOKE 214 CEDAR ST APT 2B")
    try browser.waitForText("Unit 2B", in: "#call-head")
    #expect(try card().has("Truss roof; Oxygen in 2B\nPre-plan Cedar Court\nApartments") && !card().has("8642"))
    #expect(try browser.texts("#call-hazards b")[0].hasPrefix("Truss"))
    try browser.inspect("plan-card")
    try browser.move(to: space.place(of: "214 Cedar St"), heading: 0)
    try browser.tap("#locate")
    try eventually("the way in shows") { try card().has("Key box: Rear door 8642") }
    try browser.inspect("plan-arrived")
    try browser.go("find/210 Cedar St")
    try browser.waitForText("210 CEDAR ST", in: "#call-head")
    #expect(try card().has("Truss roof") && !browser.texts("#call")[0].has("8642") && !card().has("Apartments"))
    #expect(try browser.errors() == [])
  }

  @Test func equipmentAttendanceAndTheCommandersReport() throws {
    let space = try town()
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    let corner = try space.place(of: "Cedar & 3rd")
    try space.post(url + "api/positions", ["unit": "E1", "lon": corner.lon, "lat": corner.lat])
    let call = try space.post(url + "api/calls", ["id": "F1", "text": "CRASH 214 CEDAR ST"]).json["mark"]["id"]
      .plainText
    try browser.open(url + "#/list/vehicle")
    try browser.tap("#panel .row", "E1")
    try browser.tap("#panel button", "Add equipment")
    try browser.fill(["name": "Jaws", "check_every": "often"])
    try browser.tap("#panel button", "Save")
    try browser.waitForText("it is not a period", in: "#toast")
    try browser.fill(["check_every": "week"])
    try browser.tap("#panel button", "Save")
    try browser.tap(".forms a", "Equipment check")
    try browser.tap("#panel button", "Pass the rest")
    try browser.tap("#panel button", "Save")
    try browser.go("report/equipment")
    try browser.waitForText(
      "On E1due " + Timestamp(seconds: Timestamp.now.seconds + 7 * Timestamp.day).localDay.prefix(2))
    try browser.inspect("equipment")

    try browser.go("mark/" + call)
    try browser.choose("Jaws", in: "select[name=needs]")
    try browser.tap(".suggestion button")
    try browser.tap(".forms a", "Attendance")
    try browser.fill(["names": "Ruiz\nOkafor"])
    try browser.choose("E1", in: "select[name='field.vehicle']")
    try browser.tap("#panel button", "Save")
    try browser.tap(".forms a", "Commander")
    try browser.fill(["commander": "Ruiz", "situation": "Two cars", "actions": "Freed the driver"])
    try browser.inspect("commander")
    try browser.tap("#panel button", "Save")
    try browser.tap("#panel a", "Report")
    let report = try browser.printed("incident", in: space)
    #expect(["Incident F1: CLOSED", "released", "Okafor", "Freed the driver"].allSatisfy(report.has))
    try browser.wait("outbox.waiting.length === 0")
    #expect(try space.bolt("mark", "print", "F1", "Maps").output.has("Names: Ruiz; Okafor\nVehicle: E1"))
    #expect(try browser.errors() == [])
  }

  @Test func aFloorACameraAndAnAlertForAClosedViewer() throws {
    let space = try town()
    let service = try PushService(in: space)
    try space.mark("add --kind defibrillator --address '214 Cedar St' --text Gym --field floor=1")
    try space.mark("add --kind defibrillator --address '222 Cedar St' --text Library --field floor=3")
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    try browser.open(url + "#/help")
    try browser.move(to: space.place(of: "214 Cedar St"), heading: 0)
    try browser.choose("3", in: "select[name=floor]")
    try browser.tap("#panel button", "Nearest defibrillator")
    try browser.waitForText("Library")
    try browser.value(
      "navigator.mediaDevices.getUserMedia = async () => window.film = document.createElement('canvas').getContext('2d').canvas.captureStream()"
    )
    try browser.tap("#panel button", "Camera view")
    try browser.waitForText("Library, floor 3", in: ".camera")
    let arrow = "getComputedStyle(document.querySelector('.camera svg'))"
    #expect(try browser.value(arrow + ".display").plainText == "none")
    // It lies to the east. Held up with its top to the left, a device faces a quarter turn right of its top.
    for (angles, ahead) in [("alpha: 0, beta: 0, gamma: -90", 1), ("alpha: 90, beta: 85, gamma: 0", -1)] {
      try browser.value(
        "dispatchEvent(new DeviceOrientationEvent('deviceorientationabsolute', {\(angles), absolute: true}))")
      try browser.wait("new DOMMatrix(\(arrow).transform).a * \(ahead) > 0.9")
    }
    try browser.inspect("camera")
    try browser.go("help")
    try browser.wait("!film.active")

    try browser.waitForText("Ready offline", in: "#status")
    try browser.subscribe(to: service)
    try eventually("it has subscribed") { try space.shell("grep -rq /tablet state").status == 0 }
    try browser.inspect("wake")
    // A page of the same site that is not the viewer can see the worker's notifications.
    try browser.call("/url", JSON(["url": url + "api/status"]))
    try space.mark("add --kind alert --text 'Leave Hall B'")
    let message = try service.received(1)[0]["message"]
    try browser.devTools("ServiceWorker.enable", JSON([:]))
    try eventually("the worker shows it") {
      try browser.devTools(
        "ServiceWorker.deliverPushMessage", JSON(["origin": url, "registrationId": "0", "data": message.text]))
      Clock.sleep(seconds: 0.5)
      return try browser.value(
        "navigator.serviceWorker.ready.then(w => w.getNotifications()).then(all => all.map(n => n.body))"
      ).items.map(\.plainText) == ["Leave Hall B"]
    }
  }

  @Test func aSurveyOfPeopleOnAPictureWithNoBinder() throws {
    let space = try Workspace()
    try space.write(PNG.encode(Bitmap(width: 800, height: 600)), "square.png")
    #expect(try space.bolt("survey", "Square", "--picture", "square.png", "Maps").status == 0)
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    func record(_ name: String) throws {
      try browser.wait("document.querySelector('#picture img')")
      let box = try browser.value("document.querySelector('#picture img').getBoundingClientRect()")
      let spot = try #require(Point(box)) + Point((box["width"].double ?? 0) * 0.75, (box["height"].double ?? 0) * 0.5)
      try browser.click(spot)
      try browser.waitForText("tap the symbol")
      try browser.touch((spot, spot + Point(90, 0)))
      try browser.tap("#panel .kinds button", name)
      try browser.waitForText(name + ": 1")
      try browser.wait("outbox.waiting.length === 0 && document.querySelectorAll('#picture .pin svg').length === 1")
      let entry = try space.mark("list --kind observation --text \(name)")["marks"][0]
      #expect(["picture_x", "picture_y"].map { Double(entry["fields"][$0].plainText)?.whole } == [75, 50])
      #expect(entry["heading"].int == 90)
    }
    try browser.open(url + "#/marks")
    try browser.tap(".jobs a", "Survey")
    try browser.tap("#panel .row", "Square")
    try record("Sitting")
    try browser.inspect("survey-picture")
    try browser.tap("#panel a", "Report")
    try browser.wait("document.querySelectorAll('#panel figure .badge').length === 1")
    try browser.inspect("survey-report")

    try browser.go("new-survey")
    try browser.type("Gate", into: "input[name=name]")
    try browser.choose("movement", in: "select[name=start]")
    try browser.type(space.root / "square.png", into: "input[name=picture]")
    try browser.inspect("survey-set")
    try browser.tap("#panel button", "Start")
    try record("Cycling")
    #expect(try browser.errors() == [])
  }

  @Test func risingWaterIsListedAndFollowed() throws {
    let space = try town()
    let service = try PushService(in: space)
    let sources = try [("Pond", "214 Cedar St", 40), ("Creek", "Alder & 1st", 60), ("Ditch", "Cedar & 3rd", 55)].map {
      name, address, level in
      let id = try space.addMark("--kind water-source --address '\(address)' --text \(name) --field level=50")
      try space.mark("edit \(id) --field level=\(level)")
      return id
    }
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    try browser.open(url + "#/marks")
    try browser.move(to: space.place(of: "214 Cedar St"), heading: 0)
    try browser.tap(".reports a", "Rising near me")
    try browser.waitForText("straight lines from you")
    #expect(try browser.texts("#panel .row b") == ["Ditch", "Creek", "Pond"])
    try browser.inspect("rising")
    try browser.tap("#panel .row", "Creek")
    try browser.tap("#panel label input[type=checkbox]")
    try browser.inspect("follow")
    try browser.waitForText("Ready offline", in: "#status")
    try browser.subscribe(to: service)
    try eventually("it has subscribed") { try space.shell("grep -rq \(sources[1]) state").status == 0 }
    try browser.value("(window.heard = [], voice.alert = words => heard.push(words), 0)")
    for id in sources.reversed().prefix(2) { try space.mark("edit \(id) --field level=90") }
    try browser.wait("heard.length === 1 && heard[0].includes('creek')")
    #expect(try service.received(1).map { $0["message"]["heading"].plainText } == ["Creek"])
    #expect(try browser.errors() == [])
  }
}
