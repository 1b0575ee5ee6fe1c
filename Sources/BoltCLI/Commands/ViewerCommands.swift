import BoltBase
import BoltServer
import BoltSystem
import BoltTables

extension Command {
  static let serve = Command(
    name: "serve", arguments: "[BINDER]", summary: "Put the binder in any browser",
    details:
      "It listens on this machine only, unless --host says otherwise, and then uses HTTPS. It always needs the token in the link that it prints. A new edition appears without restarting.",
    examples: [
      "bolt serve Maps", "bolt serve --https Maps", "bolt serve --host 0.0.0.0 --cert cert.pem --key key.pem Maps",
    ],
    options: [
      Option("port", "N", "The port (default: 8080; 0 takes any free one)"),
      Option("host", "ADDRESS", "The address to listen on (default: 127.0.0.1)"),
      Option("allow-host", "NAME", "Another name that it may be reached by; may be repeated", repeats: true),
      Option("feeds", nil, "Poll the feeds that bolt.ini names; without this, the server contacts none"),
      Option("new-token", nil, "Make a new token, which shuts out every device that has the old one"),
      Option("https", nil, "Serve tablets on every network, with Bolt's own certificate and a QR code to join"),
      Option("unencrypted", nil, "Use plain HTTP beyond this machine, as behind a proxy that encrypts"),
      Option("cert", "FILE", "Your own PEM certificate, for HTTPS"), Option("key", "FILE", "Its private key"),
    ] + Option.addressFile + [.json, .jobs]
  ) { call in
    guard call.has("cert") == call.has("key") else { throw call.misuse("--cert and --key go together") }
    try call.allowOne(of: "https", "cert", "unencrypted")
    // The working folder may be the binder, and move with it into an archive.
    let binder = try call.open(Files.absolute(call.arguments(0).binder))
    if call.has("feeds") { _ = try binder.requiredFeeds() }
    var options = Viewer.Options()
    if let address = call["host"] ?? (call.has("https") ? "0.0.0.0" : nil) { options.address = address }
    // The token and the codes must not cross a network in the clear.
    options.makesCertificate = call.has("https") || !(options.isLoopback || call.has("cert") || call.has("unencrypted"))
    if let port = try call.integer("port", 0...Int(UInt16.max)) { options.port = port }
    options.hosts = call.all("allow-host")
    options.renewsToken = call.has("new-token")
    options.addresses = call.addressFile(for: binder).map {
      AddressFile(path: Files.absolute($0.path), columns: $0.columns)
    }
    options.tls = try call["cert"].map { ($0, try call.required("key")) }
    options.binder = try call.binderOptions()
    let title = binder.folder.title
    let viewer = try Viewer(binder, options: options)
    if call.has("json") {
      try Console.print(
        json: ServeOutput(
          url: viewer.link, joinUrl: viewer.invitation?.link, fingerprint: viewer.invitation?.fingerprint))
    } else {
      Console.print("\(title) is at \(viewer.link)")
      if let invitation = viewer.invitation { printInvitation(invitation) }
    }
    Console.warn("Press Ctrl-C to stop.")
    viewer.startPushing { Console.warn("bolt: " + $0) }
    var poller = call.has("feeds") ? FeedPoller() : nil
    while true {
      for (feed, result) in poller?.fetchDue(for: viewer) ?? [] { warn(of: result, from: feed) }
      withExtendedLifetime(viewer) { Clock.sleep(seconds: 5) }
    }
  }

  static let export = Command(
    name: "export", arguments: "DIR [BINDER]", summary: "Write the viewer as static files that open with no server",
    details:
      "Open DIR/index.html in a browser. An earlier export in DIR is replaced, and other files there stay. Calls, marks of private kinds and what cameras write into photos are left out.",
    examples: ["bolt export Laptop Maps"],
    options: [Option("private", nil, "Include calls, and the marks of private kinds, such as key boxes")]
      + Option.addressFile + [
        .json, .jobs,
      ]
  ) { call in
    let (words, path) = try call.arguments(1)
    let binder = try call.open(path)
    let export = try StaticExport(
      binder, to: words[0], addresses: call.addressFile(for: binder), includesPrivate: call.has("private"))
    let page = words[0] / "index.html"
    if call.has("json") {
      try Console.print(
        json: ExportOutput(
          file: page, pageCount: export.pageCount, markCount: export.markCount, privateCount: export.privateCount,
          problems: export.problems.map(\.description)))
    } else {
      var summary = "Wrote \(page), with \(export.pageCount.counted("page")) and \(export.markCount.counted("mark"))."
      if export.privateCount > 0 {
        summary += " \(export.privateCount.counted("private mark")) left out; --private includes such marks."
      }
      Console.print(summary)
    }
    if !export.withheldPhotos.isEmpty {
      Console.warn(
        "bolt: \(export.withheldPhotos.listed()): left out, since where and by whom it was taken cannot be removed. Attach it as a JPEG."
      )
    }
    for problem in export.problems { Console.warn("bolt: \(problem)") }
    return ExitStatus(succeeded: export.problems.isEmpty)
  }
}

private func printInvitation(_ invitation: Viewer.Invitation) {
  Console.print()
  do { Console.print(drawing: try invitation.qrCode()) } catch { Console.warn("\(error)") }
  Console.print("To join, scan this or open \(invitation.link)")
  Console.print("The browser warns once, until it has the certificate. Its SHA-256 fingerprint is")
  Console.print("  " + invitation.fingerprint)
  if invitation.isNew { Console.print("The certificate is new, so every device has to join.") }
}

private struct ServeOutput: Encodable {
  let url: String
  let joinUrl: String?, fingerprint: String?
}

private struct ExportOutput: Encodable {
  let file: String
  let pageCount: Int, markCount: Int, privateCount: Int
  let problems: [String]
}
