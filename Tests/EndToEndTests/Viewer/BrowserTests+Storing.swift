import BoltBase
import BoltSamples
import BoltSystem
import Testing

extension BrowserTests {
  @Test func aNewEditionCostsOnlyItsChangedSheets() throws {
    let space = try Workspace(.small)
    space.remove("Maps/B3.pdf")
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    try browser.open(url + "#/find/214 Cedar St")
    try browser.waitForText("No hydrant data in this binder", in: "#call")
    try browser.waitForText("Ready offline", in: "#status")
    try browser.value("performance.clearResourceTimings()")
    try space.write(SampleBook.small.page("B3"), "Maps/B3.pdf")
    try browser.waitForText("A new edition", in: "#toast")
    let fetched = try browser.value(
      "performance.getEntriesByType('resource').filter(e => e.initiatorType === 'fetch').flatMap(e => e.name.match(/\\w+\\.png\\?/) || [])"
    )
    #expect(fetched.items.map(\.plainText) == ["B3.png?"])
    #expect(try browser.texts("#call h2") == ["214 CEDAR ST"])
    server.stop()
    try browser.reopen(url + "#/sheet/B3")
    try browser.waitForSheet("B3")
    #expect(try browser.errors() == [])
  }

  @Test func aRefusedTokenIsNotOffline() throws {
    let space = try Workspace.withHydrants(.small)
    var (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    let firstLink = url + "?token=" + (space.served?.token ?? "")
    try browser.open(url + "#/find/214 Cedar St")
    try browser.waitForText("Ready offline", in: "#status")
    server.stop()
    (server, url) = try space.serve("--new-token", "--port", String(url.parts(":")[2].dropLast()))
    try browser.takeFirstHydrantOutOfService()
    try browser.waitForText("Server refuses this device", in: "#status")
    try browser.tap("#status", "1 waiting")
    try browser.waitForText("It needs the token")
    try browser.snap("refused")
    try browser.type("\(url)?token=\(space.served?.token ?? "")\u{E007}", into: "#sign-in input")
    try browser.wait("outbox.waiting.length === 0")
    // An app on the Home Screen goes on starting at its first address.
    try browser.reopen(firstLink)
    try browser.wait("connection.state === 'in reach'")
    #expect(try space.mark("list --kind hydrant")["marks"]["status"].contains("out of service"))
  }

  @Test func aDeviceWithNothingStoredIsAskedForTheToken() throws {
    let space = try Workspace(.small)
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    try browser.call("/url", JSON(["url": url + "?token=old"]))
    try browser.type((space.served?.token ?? "") + "\u{E007}", into: "input[name=token]")
    try browser.waitForSheet("grid")
  }

  @Test func anEditThatWaitedOnTheDeviceConflictsUntilItIsSettled() throws {
    let space = try Workspace(.small)
    let id = try space.addMark("--kind key-box --address '214 Cedar St' --field code=0000")
    var (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    try browser.open(url + "#/mark/" + id)
    try browser.waitForText("0000")
    server.stop()
    try space.mark("edit \(id) --field code=1111 --time 2020-01-01T10:00")
    try browser.value("void saveChange({mark: '\(id)', fields: {code: '2222'}}, undefined, () => null)")
    (server, url) = try space.serve("--port", String(url.parts(":")[2].dropLast()))
    try browser.waitForText("CONFLICT: code: viewer said 2222, and tester said 1111")
    try browser.snap("conflict")
    try browser.tap("#panel button", "Keep what shows")
    try eventually("it is settled") { try space.binder().faults() == [] }
    #expect(try space.mark("show \(id)").json["mark"]["fields"]["code"].string == "2222")
  }
}
