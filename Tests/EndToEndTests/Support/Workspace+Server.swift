import BoltBase
import BoltSystem

extension Workspace {
  /// One request through curl, with the token of `served` if it goes there. The status is 0 if there was no answer.
  @discardableResult func http(
    _ url: String, _ options: String..., body: [UInt8]? = nil, type: String = "application/json"
  ) throws -> (
    status: Int, headers: String, body: [UInt8], json: JSON
  ) {
    for name in ["reply", "headers"] { try write("", name) }
    if let body { try write(body, "request") }
    let sending = body == nil ? [] : ["--data-binary", "@request", "-H", "Content-Type: \(type)"]
    let signing = served.flatMap { url.hasPrefix($0.url) ? ["-H", "Authorization: Bearer " + $0.token] : nil } ?? []
    let run = try run(
      "curl",
      ["-s", "--noproxy", "*", "--path-as-is", "-o", "reply", "-D", "headers", "-w", "%{http_code}"] + sending + signing
        + options
        + [url])
    let reply = try read("reply")
    return (Int(run.output) ?? 0, try text("headers"), reply, (try? JSON(parsing: reply)) ?? .null)
  }

  func serve(_ words: String...) throws -> (process: ChildProcess, url: String) {
    let (process, line) = try start(
      Self.program, ["serve", "--json", "Maps"] + words + (words.contains("--port") ? [] : ["--port", "0"]),
      until: "\"url\"")
    let (url, query) = try JSON(parsing: Array(line.utf8))["url"].plainText.cut(at: "?") ?? ("", "")
    served = (url, query.cut(at: "=")?.after ?? "")
    return (process, url)
  }
}
