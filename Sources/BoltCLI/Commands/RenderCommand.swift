import BoltCore
import BoltKit
import BoltRenderer
import BoltSystem

extension Command {
  static let render = Command(
    name: "render", arguments: "[BINDER]", summary: "Draw each sheet as a PNG",
    details: "A PNG that is whole and was drawn from the same bytes in the same way is kept.",
    examples: ["bolt render Maps", "bolt render --dpi 300 --sheet B2 --out pictures Maps"],
    options: [
      Option("out", "DIR", "Where to write (default: BINDER/Renders)"),
      Option("dpi", "N", "Resolution (default: 200, or dpi in bolt.ini)"),
      Option("width", "PIXELS", "Draw each page this wide instead"), .sheets,
      Option("palette", nil, "At most 256 colors, for much smaller files"),
      Option("thumbnails", nil, "Also write small pictures in Thumbnails/"),
      Option("tiles", nil, "Also write a tile pyramid for each page over 16 megapixels"),
      Option("force", nil, "Draw again even what is current"),
      Option("keep-damaged", nil, "Keep what can be drawn of a damaged page"),
      Option("prune", nil, "Remove Bolt's pictures of sheets that are gone"),
      Option("watch", nil, "Keep running, and draw sheets as they change"),
      Option("shard", "I/N", "Draw only part I of N, for filling one folder from many machines"), .json, .csv, .jobs,
    ]
  ) { call in
    try call.allowOne(of: "dpi", "width")
    var binder = try call.binder()
    var options = try renderOptions(call, binder)
    let status = try renderOnce(call, binder, options)
    guard call.has("watch") else { return status }
    Console.warn("Watching for changes. Press Ctrl-C to stop.")
    // Looking, not listening: network shares send no notice of changes. A change counts once it holds still.
    var seen = binder.listing.stamp
    while true {
      Clock.sleep(seconds: 0.5)
      do {
        let now = try call.open(call.arguments(0).binder, mayBeEmpty: true)
        defer { seen = now.listing.stamp }
        guard now.listing.stamp == seen, seen != binder.listing.stamp || now.settings.dpi != binder.settings.dpi else {
          continue
        }
        (binder, options) = (now, try renderOptions(call, now))
        options.force = false
        _ = try renderOnce(call, binder, options)
      } catch { Console.warnOnce("\(error)") }
    }
  }
}

private func renderOptions(_ call: Invocation, _ binder: Binder) throws -> RenderOptions {
  var options = RenderOptions()
  options.style = RenderStyle(
    dpi: try call.number("dpi", 1...10_000) ?? binder.settings.dpi, width: try call.integer("width", 1...1_000_000),
    usesPalette: call.has("palette"))
  (options.folder, options.sheets, options.force, options.keepsDamaged) = (
    call["out"], call.all("sheet"), call.has("force"), call.has("keep-damaged")
  )
  (options.makesThumbnails, options.makesTiles) = (call.has("thumbnails"), call.has("tiles"))
  options.shard = try call["shard"].map { text in
    guard let (first, second) = text.cut(at: "/"), let index = Int(first), let count = Int(second), index >= 1,
      index <= count
    else {
      throw BoltError("--shard \(text)", "it must be I/N, with I from 1 to N", "For example: --shard 2/8")
    }
    return (index, count)
  }
  return options
}

private func renderOnce(_ call: Invocation, _ binder: Binder, _ options: RenderOptions) throws -> ExitStatus {
  let start = Clock.uptime
  let folder = options.folder ?? binder.rendersFolder
  let pages = try binder.render(options)
  let counts = pages.map(\.status).tally
  let pruned = call.has("prune") && !binder.sheetNames.isEmpty ? try binder.pruneRenders(in: folder) : []
  for page in pages {
    if let problem = page.problem {
      Console.warn(
        "bolt: " + (page.status == .failed ? "\(problem)" : "\(problem.subject): drawn in part: \(problem.cause)"))
    }
  }
  try call.emit(
    "sheets", pages.map(\.json), columns: ["name", "page", "png", "status", "error"], also: ["pruned": pruned]
  ) {
    let parts = [
      (counts[.rendered], "drawn"), (counts[.cached], "already current"), (counts[.failed], "failed"),
      (pruned.isEmpty ? nil : pruned.count, "pruned"),
    ]
    let summary = parts.compactMap { count, word in count.map { "\($0) \(word)" } }.joined(separator: ", ")
    Console.print(
      "\(pages.count.counted("page")) in \(folder): \(summary.isEmpty ? "nothing to do" : summary) (\((Clock.uptime - start).fixed(1)) s)"
    )
  }
  Console.flush()
  return ExitStatus(succeeded: counts[.failed] == nil)
}
