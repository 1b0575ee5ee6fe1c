import BoltBase
import BoltSystem
import Testing

extension Browser {
  /// The card's hydrants as "1 Hydrant H-2-3", once the map gives each the same number.
  func offeredHydrants() throws -> [String] {
    let onCard = """
      Array.from(document.querySelectorAll('#call .hydrant:not(.passed)'),
        row => row.querySelector('.badge').textContent + ' ' + row.querySelector('b').textContent)
      """
    let onMap = """
      Array.from(document.querySelectorAll('.pin .numbered'), badge => badge.textContent + ' ' + badge.parentNode.title)
      """
    try wait("\(onCard).length && \(onCard).join() === \(onMap).sort().join()")
    return try value(onCard).items.map(\.plainText)
  }

  /// Whether every match lies on the map, with nothing but the map over it.
  func isInClearView(_ selector: String) throws -> Bool {
    let check = """
      Array.from(document.querySelectorAll(arguments[0]), e => e.getBoundingClientRect()).every(
        box => byId('map').contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)))
      """
    return try !texts(selector).isEmpty && value(check, selector.json) == .bool(true)
  }

  func takeFirstHydrantOutOfService() throws {
    try tap("#call .hydrant:not(.passed)")
    try tap("#call button", "Take out of service")
    try waitForText("OUT OF SERVICE", in: "#call-hydrants")
  }
}

extension BrowserTests {
  func townWithStation() throws -> Workspace {
    let space = try town()
    try space.mark("add --kind station --address 'Alder & 1st' --text 'Station 7'")
    try space.mark("add --kind hazard --address '218 Cedar St' --text 'Propane in the shed'")
    return space
  }

  /// As the command line ranks them.
  func hydrants(in space: Workspace) throws -> [String] {
    let nearest = try space.bolt("nearest", "214 Cedar St", "--by", "road", "--json", "Maps")["marks"]
    return zip(1..., nearest).map { "\($0) Hydrant \($1["ref"].plainText)" }
  }

  @Test func aCrewCorrectsAnAddress() throws {
    let space = try town()
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    try browser.open(url + "#/sheet/A1")
    try browser.touch((Point(400, 400), Point(400, 400)), holding: 1)
    try browser.tap("#panel button[name=address]")
    try browser.tap("#panel button", "Save")
    try browser.waitForText("number and street", in: "#toast")
    try browser.type("7 Quarry Ln", into: "#panel textarea")
    try browser.tap("#panel button", "Save")
    try browser.waitForText("7 Quarry Ln", in: "#panel.mark")
    try browser.type("SMOKE 7 QUARRY LANE\u{E007}", into: "#query")
    try browser.waitForText("7 Quarry Ln", in: "#call-head")
    #expect(try browser.errors().isEmpty)
  }

  @Test(arguments: Browser.Engine.allCases) func aCallFromTheTonesToTheHydrant(engine: Browser.Engine) throws {
    let space = try townWithStation()
    let (server, url) = try space.serve()
    let browser = try Browser(space, engine)
    defer { server.stop() }
    let before = try hydrants(in: space)
    try browser.open(url)
    try browser.type("STRUCTURE FIRE 214 CEDAR ST X: 2ND/3RD\u{E007}", into: "#query")
    try browser.waitForText("214 CEDAR ST", in: "#call-head")
    try browser.waitForSheet("A1")
    try browser.waitForText("Between 2ND AVE and 3RD AVE", in: "#call-head")
    try browser.waitForText("At 218 CEDAR ST", in: "#call-hazards")
    try browser.waitForText("From Station 7", in: "#call-turn")
    try browser.waitForText("Left of the porch", in: "#call-more")
    #expect(try browser.offeredHydrants() == before)
    #expect(before.count == 3)
    #expect(try browser.isInClearView(".target"))
    #expect(try browser.isInClearView(".pin .numbered"))
    #expect(try browser.texts("path.route, path.lay").count == 2)
    try browser.snap("call")
    for _ in 0..<3 { try browser.tap("#zoom-in") }
    #expect(try browser.isInClearView(".target"))

    try browser.takeFirstHydrantOutOfService()
    try eventually("the change arrives") { try hydrants(in: space) != before }
    #expect(try browser.offeredHydrants() == hydrants(in: space))
    try browser.snap("out-of-service")
    try browser.tap("#toast button", "Undo")
    #expect(try browser.offeredHydrants() == before)
    try eventually("it is undone") { try hydrants(in: space) == before }

    try browser.tap("#to-sheet")
    try browser.wait("location.hash === '#/sheet/A1' && document.body.classList.contains('whole')")
    try browser.tap("#compass .e")
    try browser.waitForSheet("A2")
    try browser.reopen(url + "#/sheet/A2")
    #expect(try browser.texts("#call h2") == ["214 CEDAR ST"])
    try browser.tap("#call .close")
    try browser.reopen(url)
    #expect(try browser.value("byId('call').hidden") == .bool(true))
    try browser.tap("#recent")
    try browser.tap("#panel .row", "214 CEDAR ST")
    try browser.waitForSheet("A1")
    #expect(try browser.offeredHydrants() == before)
    #expect(try browser.errors() == [])
  }

  @Test(arguments: Browser.Engine.allCases) func aCallWhileTheServerHangs(engine: Browser.Engine) throws {
    let space = try townWithStation()
    let (server, url) = try space.serve()
    let browser = try Browser(space, engine)
    defer { server.stop() }
    let before = try hydrants(in: space)
    try browser.open(url)
    try browser.waitForText("Ready offline", in: "#status")
    try space.shell("kill -STOP \(server.id)")
    try browser.reopen(url + "#/find/214 Cedar St")
    #expect(try browser.offeredHydrants() == before)
    #expect(try browser.texts("path.route").count == 1)
    // As Safari does while a page sleeps.
    try browser.value("parcelShelf.database.then(database => database.close())")
    try browser.takeFirstHydrantOutOfService()
    let after = try browser.offeredHydrants()
    try browser.wait("outbox.waiting.length === 1 && !outbox.hasUnsaved")
    try browser.reopen(url)
    #expect(try browser.offeredHydrants() == after)
    #expect(after != before)
    try browser.waitForText("Offline · marks from", in: "#status")
    try browser.snap("hung")
    try space.shell("kill -CONT \(server.id)")
    try browser.wait("outbox.waiting.length === 0")
    #expect(try hydrants(in: space) == after)
    #expect(try browser.offeredHydrants() == after)
    #expect(try browser.errors() == [])
  }

  @Test(arguments: Browser.Engine.allCases) func aCallFromAFolder(engine: Browser.Engine) throws {
    let space = try townWithStation()
    try space.bolt("export", "Out", "Maps")
    let url = "file://" + space.root.replacing("#", with: "%23") + "/Out/index.html"
    let browser = try Browser(space, engine)
    try browser.open(url + "#/find/214 Cedar St")
    #expect(try browser.offeredHydrants() == hydrants(in: space))
    #expect(try browser.texts("path.route").count == 1)
    try browser.takeFirstHydrantOutOfService()
    let after = try browser.offeredHydrants()
    try browser.wait("!outbox.hasUnsaved")
    try browser.reopen(url)
    try browser.tap("#status", "1 to hand over")
    try browser.snap("hand-over")
    if engine == .chromium {
      try browser.tap("#panel button", "Save the changes")
      try eventually("the file is saved") {
        try space.shell("mv downloads/bolt-changes-*.json changes.json").status == 0
      }
    } else {
      try space.write(browser.value("handoverText()").plainText, "changes.json")
    }
    #expect(try space.mark("take changes.json").json["taken_count"].int == 1)
    #expect(try hydrants(in: space) == after)
    try space.bolt("export", "Out", "Maps")
    try browser.reopen(url)
    #expect(try browser.value("outbox.waiting.length").int == 0)
    #expect(try browser.offeredHydrants() == after)
    #expect(try browser.errors() == [])
  }

  /// As a tablet's split screen or keyboard leaves it, and as WebKit's window is before it has its size.
  @Test(arguments: [(200, 200), (800, 40), (800, 84), (800, 100)])
  func aCallThatOpensInNoRoomIsFramedOnceThereIsSome(width: Int, height: Int) throws {
    let space = try townWithStation()
    let (server, url) = try space.serve()
    defer { server.stop() }
    let browser = try Browser(space)
    try browser.open(url)
    try browser.resize(width, height)
    try browser.value("go('#/find/214 Cedar St')")
    try browser.wait("call.card")
    try browser.resize(1180, 820)
    try browser.wait("byId('map').clientHeight > 600 && call.houseInView")
    #expect(try browser.offeredHydrants() == hydrants(in: space))
  }

  @Test func theEngineIsFollowedAndRoutedAgain() throws {
    let space = try townWithStation()
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    func drive(to crossing: String, heading: Double) throws {
      let hit = try space.bolt("search", crossing, "--json", "Maps")["hits"][0]
      try browser.move(to: LonLat(lon: hit["lon"].double ?? 0, lat: hit["lat"].double ?? 0), heading: heading)
    }
    try browser.open(url + "#/find/214 Cedar St")
    try drive(to: "Elm & 5th", heading: 270)
    try browser.tap("#locate")
    try browser.waitForText("to go", in: "#call-turn")
    let first = try browser.texts("#call-turn small")
    #expect(try browser.isInClearView(".me.moving"))
    #expect(try browser.texts("#title") != ["A1"])
    #expect(
      try browser.value("byId('map').querySelector('.me svg').style.transform").plainText.hasPrefix("rotate(-1.5"))
    try browser.snap("driving")
    try drive(to: "Alder & 3rd", heading: 180)
    try browser.wait(
      "document.querySelector('#call-turn small').textContent.includes('to go') && byId('title').textContent !== 'B2'")
    try eventually("the route is new") {
      try browser.texts("#call-turn small") != first && browser.isInClearView(".me")
    }
    #expect(try browser.errors() == [])
  }
}
