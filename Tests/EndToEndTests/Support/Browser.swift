import BoltCore
import BoltSystem
import Testing

extension Workspace {
  /// One request through curl. The status is 0 if there was no answer.
  @discardableResult func http(
    _ url: String, _ options: String..., body: [UInt8]? = nil, type: String = "application/json"
  ) throws -> (
    status: Int, headers: String, body: [UInt8], json: JSON
  ) {
    for name in ["reply", "headers"] { try write("", name) }
    if let body { try write(body, "request") }
    let sending = body == nil ? [] : ["--data-binary", "@request", "-H", "Content-Type: \(type)"]
    let run = try run(
      "curl",
      ["-s", "--noproxy", "*", "--path-as-is", "-o", "reply", "-D", "headers", "-w", "%{http_code}"] + sending + options
        + [url])
    let reply = try read("reply")
    return (Int(run.output) ?? 0, try text("headers"), reply, (try? JSON(parsing: reply)) ?? .null)
  }

  func serve(_ words: String...) throws -> (process: ChildProcess, url: String) {
    let (process, line) = try start(
      Self.program, ["serve", "--json", "Maps"] + words + (words.contains("--port") ? [] : ["--port", "0"]),
      until: "\"url\"")
    return (process, try JSON(parsing: Array(line.utf8))["url"].plainText)
  }
}

/// Chromium at an iPad's size with touch input, driven through WebDriver.
final class Browser {
  private let space: Workspace, driver: ChildProcess
  private var session: String

  init(_ space: Workspace) throws {
    let (driver, line) = try space.start("chromedriver", ["--port=0"], until: "started successfully")
    (self.space, self.driver, session) = (space, driver, "http://127.0.0.1:\(line.filter(\.isNumber))/session")
    let arguments = [
      "--headless=new", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--disable-dev-shm-usage",
      "--lang=en-US", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server",
      "--remote-debugging-pipe",
    ]
    let device = JSON(["deviceMetrics": JSON(["width": 1180, "height": 820, "pixelRatio": 1, "touch": true])])
    let wishes = JSON([
      "goog:chromeOptions": JSON(["args": arguments, "mobileEmulation": device]),
      "goog:loggingPrefs": JSON(["browser": "SEVERE"]),
    ])
    session += "/" + (try call("", JSON(["capabilities": JSON(["alwaysMatch": wishes])]))["sessionId"].plainText)
  }

  deinit { _ = try? space.http(session, "-X", "DELETE") }

  @discardableResult func call(_ path: String, _ body: JSON) throws -> JSON {
    let reply = try space.http(session + path, body: body.bytes)
    guard reply.status == 200 else { throw BoltError(path, reply.json["value"]["message"].plainText) }
    return reply.json["value"]
  }

  @discardableResult func devTools(_ command: String, _ parameters: JSON) throws -> JSON {
    try call("/goog/cdp/execute", JSON(["cmd": command, "params": parameters]))
  }

  /// The value of an expression, once it has one.
  @discardableResult func value(_ expression: String, _ arguments: JSON...) throws -> JSON {
    try call("/execute/sync", JSON(["script": "return " + expression, "args": arguments]))
  }

  func open(_ url: String) throws {
    try call("/url", JSON(["url": url]))
    try wait("document.body.dataset.shown")
  }

  func wait(_ condition: String) throws {
    do { try eventually(condition) { try value("Boolean(\(condition))") == .bool(true) } } catch {
      try snap("failure")
      throw error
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
      } catch let error as BoltError where attempt < 5 && error.cause.has("stale element") {}
    }
  }

  func type(_ text: String, into selector: String) throws {
    let element = try call("/element", JSON(["using": "css selector", "value": selector])).members[0].value.plainText
    try call("/element/\(element)/value", JSON(["text": text]))
  }

  func rotate(toPortrait: Bool) throws {
    try devTools(
      "Emulation.setDeviceMetricsOverride",
      JSON([
        "width": toPortrait ? 820 : 1180, "height": toPortrait ? 1180 : 820, "deviceScaleFactor": 1, "mobile": true,
      ]))
  }

  /// Script errors and refusals by the content security policy; not requests that found no server.
  func errors() throws -> [String] {
    try call("/se/log", JSON(["type": "browser"])).items.filter { $0["source"].string != "network" }["message"]
  }

  /// Saves the screen in $BOLT_SCREENSHOTS, if that is set.
  func snap(_ name: String) throws {
    guard let folder = Environment["BOLT_SCREENSHOTS"] else { return }
    Clock.sleep(seconds: 0.4)
    try space.write(space.http(session + "/screenshot").json["value"].plainText, "screen")
    try space.run("sh", ["-c", "base64 -d screen > \"$0\"", folder / (name + ".png")])
  }
}
