import BoltBase
import BoltSystem

/// A browser at an iPad's size, driven through WebDriver. Only Chromium has touch input and developer tools.
final class Browser {
  enum Engine: CaseIterable { case chromium, webKit }

  let engine: Engine
  private let space: Workspace
  private let driver: BrowserDriver
  private var session: String
  private var hasToken = false

  init(_ space: Workspace, _ engine: Engine = .chromium) throws {
    (self.space, self.engine) = (space, engine)
    driver = try engine == .chromium ? .chromium(in: space) : .webKit(in: space)
    session = "http://127.0.0.1:\(driver.port)/session"
    session += "/" + (try call("", JSON(["capabilities": JSON(["alwaysMatch": driver.wishes])]))["sessionId"].plainText)
    if engine == .webKit { try call("/window/rect", JSON(["width": 1180, "height": 860])) }
  }

  deinit { _ = try? space.http(session, "-X", "DELETE") }

  @discardableResult func call(_ path: String, _ body: JSON) throws -> JSON {
    let reply = try space.http(session + path, body: body.bytes)
    let value = reply.json["value"]
    guard reply.status == 200 else {
      throw BoltError(path, "\(value["error"].plainText): \(value["message"].plainText)")
    }
    return value
  }

  @discardableResult func devTools(_ command: String, _ parameters: JSON) throws -> JSON {
    try call("/goog/cdp/execute", JSON(["cmd": command, "params": parameters]))
  }

  /// The value of an expression, once it has one. It may name what the page's `bolt` holds.
  @discardableResult func value(_ expression: String, _ arguments: JSON...) throws -> JSON {
    try call("/execute/sync", JSON(["script": "with (window.bolt || {}) return " + expression, "args": arguments]))
  }

  /// The first address on the workspace's server gets its token, as the link that it prints has.
  func open(_ url: String) throws {
    var link = url
    if let served = space.served, url.hasPrefix(served.url), !hasToken {
      link = served.url + "?token=" + served.token + url.dropFirst(served.url.count)
      hasToken = true
    }
    try call("/url", JSON(["url": link]))
    try wait("document.body.dataset.shown")
    // WebKit's driver keeps no log.
    try value(
      "(window.onerror = window.onunhandledrejection = e => (window.faults ||= []).push(String(e.reason || e)), 0)")
  }

  /// From nothing, as when the system has closed the app.
  func reopen(_ url: String) throws {
    try call("/url", JSON(["url": "about:blank"]))
    try open(url)
  }

  func wait(_ condition: String) throws {
    do { try eventually(condition) { try value("Boolean(\(condition))") == .bool(true) } } catch {
      try snap("failure")
      let screen = try value(
        "[location.hash, document.getElementById('query')?.value, document.body.innerText].join(' | ')")
      throw BoltError("\(error)", "the page shows \(screen.plainText.words.joined(separator: " ").prefix(600))")
    }
  }
  func waitForSheet(_ name: String) throws { try wait("document.body.dataset.shown === '\(name)'") }
  func waitForText(_ text: String, in selector: String = "#panel") throws {
    try wait("document.querySelector('\(selector):not([hidden])')?.textContent.includes(\(JSON.string(text).text))")
  }
  func texts(_ selector: String) throws -> [String] {
    try value(
      "Array.from(document.querySelectorAll(arguments[0]), e => e.getAttribute('aria-label') || e.textContent)",
      selector.json
    ).items.map(\.plainText)
  }

  /// Fingers that go down, slide, and lift after a while.
  func touch(_ strokes: (from: Point, to: Point)..., holding seconds: Double = 0) throws {
    func send(_ type: String, _ share: Double) throws {
      let points = strokes.map { $0.from + ($0.to - $0.from) * share }.enumerated().map {
        JSON(["x": $1.x, "y": $1.y, "id": $0])
      }
      try devTools("Input.dispatchTouchEvent", JSON(["type": type, "touchPoints": type == "touchEnd" ? [] : points]))
    }
    try send("touchStart", 0)
    for step in 1...5 where strokes[0].from != strokes[0].to { try send("touchMove", Double(step) / 5) }
    Clock.sleep(seconds: seconds)
    try send("touchEnd", 1)
  }

  /// Taps the middle of the first element that matches and holds `text`. The driver sends both halves of the touch
  /// at once, so that a busy machine cannot stretch it into a long press.
  func tap(_ selector: String, _ text: String = "") throws {
    let element =
      "Array.from(document.querySelectorAll(\(JSON.string(selector).text))).find(e => e.textContent.includes(\(JSON.string(text).text)))"
    try wait(element)
    // The page may redraw the element between the two calls.
    for attempt in 1...5 {
      do {
        try call("/element/\(value(element).members[0].value.plainText)/click", JSON([:]))
        return
      } catch let error as BoltError
        where attempt < 5 && ["stale element", "no such element"].contains(where: error.cause.has)
      {}
    }
  }

  func type(_ text: String, into selector: String) throws {
    let element = try call("/element", JSON(["using": "css selector", "value": selector])).members[0].value.plainText
    try call("/element/\(element)/value", JSON(["text": text]))
  }

  func resize(_ width: Int, _ height: Int) throws {
    try devTools(
      "Emulation.setDeviceMetricsOverride",
      JSON(["width": width, "height": height, "deviceScaleFactor": 1, "mobile": true]))
  }

  func move(to place: LonLat, heading: Double) throws {
    try devTools("Browser.grantPermissions", JSON(["permissions": ["geolocation"]]))
    try devTools(
      "Emulation.setGeolocationOverride",
      JSON(["latitude": place.lat, "longitude": place.lon, "accuracy": 12, "heading": heading]))
  }

  /// Script errors and refusals by the content security policy; not requests that found no server.
  func errors() throws -> [String] {
    if engine == .webKit { return try value("window.faults || []").items.map(\.plainText) }
    return try call("/se/log", JSON(["type": "browser"])).items.filter { $0["source"].string != "network" }["message"]
  }

  /// Saves the screen in $BOLT_SCREENSHOTS, if that is set.
  func snap(_ name: String) throws {
    guard let folder = Environment["BOLT_SCREENSHOTS"] else { return }
    Clock.sleep(seconds: 0.4)
    try space.write(space.http(session + "/screenshot").json["value"].plainText, "screen")
    try space.run("sh", ["-c", "base64 -d screen > \"$0\"", folder / "\(name)-\(engine).png"])
  }
}
