import BoltBase
import BoltSystem
import Testing

extension BrowserTests {
  /// `make test` fetches it.
  static let axe = Workspace.project / ".build/axe/axe_playwright_python/axe.min.js"

  @Test(.enabled(if: Files.exists(axe))) func axeFindsNoFaultByDayOrOnAPhoneAtNight() throws {
    let space = try townWithStation()
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    try browser.open(url)
    let hydrant = try space.mark("list --kind hydrant")["marks"][0]["id"].plainText
    for isPhoneAtNight in [false, true] {
      if isPhoneAtNight {
        try browser.resize(375, 720)
        try browser.value("(preferences.set('night', 'yes'), applyNightMode())")
      }
      for view in [
        "", "find/212 Cedar St", "find/214 Cedar St", "sheet/A2", "mark/\(hydrant)", "maps", "marks", "calls",
        "settings", "list/hydrant", "new-survey",
      ] {
        try browser.value("(history.pushState(null, '', arguments[0]), showRoute())", ("#/" + view).json)
        try browser.wait("document.body.dataset.shown")
        #expect(try browser.value("document.body.scrollWidth <= innerWidth") == .bool(true), "\(view)")
        if view == "find/214 Cedar St" {
          #expect(try browser.isInClearView(".target"))
          #expect(try browser.isInClearView(".pin .numbered"))
        }
        try browser.inspect((isPhoneAtNight ? "phone-" : "day-") + view.prefix(8).filter { $0.isLetter || $0.isNumber })
      }
    }
  }

  @Test func aCallByKeyboardAlone() throws {
    let space = try townWithStation()
    let (server, url) = try space.serve()
    let browser = try Browser(space)
    defer { server.stop() }
    let (tab, enter) = ("\u{E004}", "\u{E007}")
    func press(_ keys: String) throws {
      let actions = keys.flatMap { key in ["keyDown", "keyUp"].map { JSON(["type": $0, "value": String(key)]) } }
      try browser.call("/actions", JSON(["actions": [JSON(["type": "key", "id": "keys", "actions": actions])]]))
    }
    func choose(_ selector: String) throws {
      try eventually("Tab reaches \(selector)") {
        try press(tab)
        return try browser.value("document.activeElement.matches(arguments[0])", selector.json) == .bool(true)
      }
      try press(enter)
    }
    try browser.open(url)
    try choose(".link[aria-label=A2]")
    try browser.waitForSheet("A2")
    try press("214 cedar st" + enter)
    try browser.waitForSheet("A1")
    try choose("#call .hydrant")
    try choose("#call button.danger")
    try browser.waitForText("OUT OF SERVICE", in: "#call-hydrants")
    #expect(try browser.errors() == [])
  }
}
