import BoltCore
import BoltKit
import BoltModel
import BoltSystem
import BoltViewer

extension Command {
  static let serve = Command(
    name: "serve", arguments: "[BINDER]", summary: "Put the binder in any browser",
    details:
      "It listens on this machine only, unless --host says otherwise; then it needs the token in the link that it prints. A new edition appears without restarting.",
    examples: ["bolt serve Maps", "bolt serve --host 0.0.0.0 --cert cert.pem --key key.pem Maps"],
    options: [
      Option("port", "N", "The port (default: 8080; 0 takes any free one)"),
      Option("host", "ADDRESS", "The address to listen on (default: 127.0.0.1)"),
      Option("allow-host", "NAME", "Another name that it may be reached by; may be repeated", repeats: true),
      Option("new-token", nil, "Make a new token, which shuts out every device that has the old one"),
      Option("cert", "FILE", "A PEM certificate, for HTTPS"), Option("key", "FILE", "Its private key"),
    ] + Option.addressFile + [.json, .jobs]
  ) { call in
    guard call.has("cert") == call.has("key") else { throw call.misuse("--cert and --key go together") }
    let binder = try call.binder()
    var options = Viewer.Options()
    (options.address, options.port) = (
      call["host"] ?? options.address, try call.integer("port", 0...65535) ?? options.port
    )
    (options.hosts, options.renewsToken, options.addresses) = (
      call.all("allow-host"), call.has("new-token"), call.addressFile(for: binder)
    )
    options.tls = try call["cert"].map { ($0, try call.required("key")) }
    let title = binder.title
    let viewer = try Viewer(binder, options: options)
    if call.has("json") {
      Console.print(json: JSON(["url": viewer.link]))
    } else {
      Console.print("\(title) is at \(viewer.link)")
    }
    if viewer.needsToken, options.tls == nil {
      Console.warn(
        "Without --cert and --key, the token and the notes cross the network unencrypted, and tablets cannot store the binder."
      )
    }
    Console.warn("Press Ctrl-C to stop.")
    while true { withExtendedLifetime(viewer) { Clock.sleep(seconds: 600) } }
  }

  static let export = Command(
    name: "export", arguments: "DIR [BINDER]", summary: "Write the viewer as static files that open with no server",
    details:
      "Open DIR/index.html in a browser. An earlier export in DIR is replaced, and other files there stay. Marks of private kinds are left out.",
    examples: ["bolt export Laptop Maps"],
    options: [Option("private", nil, "Include the marks of private kinds, such as key boxes")] + Option.addressFile + [
      .json, .jobs,
    ]
  ) { call in
    let (words, path) = try call.arguments(1)
    let binder = try call.open(path)
    let export = try StaticExport(
      binder, to: words[0], addresses: call.addressFile(for: binder), includesPrivate: call.has("private"))
    if call.has("json") {
      Console.print(
        json: JSON([
          "file": words[0] / "index.html", "page_count": export.pageCount, "mark_count": export.markCount,
          "private_count": export.privateCount, "problems": export.problems.map(\.description),
        ]))
    } else {
      let hidden =
        export.privateCount > 0
        ? " \(export.privateCount.counted("private mark")) left out; --private includes such marks." : ""
      Console.print(
        "Wrote \(words[0] / "index.html"), with \(export.pageCount.counted("page")) and \(export.markCount.counted("mark")).\(hidden)"
      )
    }
    for problem in export.problems { Console.warn("bolt: \(problem)") }
    return ExitStatus(succeeded: export.problems.isEmpty)
  }
}
