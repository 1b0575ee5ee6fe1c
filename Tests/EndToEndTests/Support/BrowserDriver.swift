import BoltBase
import BoltSystem

/// A WebDriver server on loopback, and what to ask of it.
struct BrowserDriver {
  let port: String
  let wishes: JSON
  /// They end with it.
  let processes: [ChildProcess]

  /// WebKit's driver cannot choose its own port. Chromium's chooses one that is free for IPv6, and exits if IPv4 has it.
  private static func freePort(in space: Workspace) throws -> String {
    let program = "import socket; s = socket.socket(); s.bind(('127.0.0.1', 0)); print(s.getsockname()[1])"
    return try space.run("python3", ["-c", program]).output.trimmed
  }

  static func chromium(in space: Workspace) throws -> BrowserDriver {
    let port = try freePort(in: space)
    let (driver, _) = try space.start("chromedriver", ["--port=\(port)"], until: "started successfully")
    let arguments = [
      "--headless=new", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--disable-dev-shm-usage",
      "--lang=en-US", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server",
      "--remote-debugging-pipe",
    ]
    let device = JSON(["deviceMetrics": JSON(["width": 1180, "height": 820, "pixelRatio": 1, "touch": true])])
    let downloads = JSON(["download.default_directory": space.root / "downloads"])
    let wishes = JSON([
      "goog:chromeOptions": JSON(["args": arguments, "mobileEmulation": device, "prefs": downloads]),
      "goog:loggingPrefs": JSON(["browser": "SEVERE"]),
    ])
    return BrowserDriver(port: port, wishes: wishes, processes: [driver])
  }

  /// It has no headless mode.
  static func webKit(in space: Workspace) throws -> BrowserDriver {
    let (screen, display) = try space.start(
      "sh", ["-c", "exec Xvfb -displayfd 1 -screen 0 1280x960x24 -nolisten tcp 2>/dev/null"], until: "")
    let port = try freePort(in: space)
    let settings = ["DISPLAY=:\(display)", "HOME=\(space.root)", "LANG=en_US.UTF-8", "no_proxy=*", "NO_AT_BRIDGE=1"]
    // WebKitGTK 2.50's WebAssembly interpreter now and then crashes the page, which the driver reports as "Could not parse
    // script result". Without it, the module is compiled.
    let driver = try ChildProcess("env", settings + ["JSC_useWasmIPInt=false", "WebKitWebDriver", "--port=\(port)"])
    try eventually("WebKit's driver starts") { try space.http("http://127.0.0.1:\(port)/status").status == 200 }
    return BrowserDriver(port: port, wishes: JSON([:]), processes: [driver, screen])
  }
}
