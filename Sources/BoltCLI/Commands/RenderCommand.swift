import BoltBase
import BoltGraphics
import BoltKit
import BoltStore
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
      Option("verify", nil, "Read every PNG again to prove it whole, and draw those that are not"),
      Option("keep-damaged", nil, "Keep what can be drawn of a damaged page"),
      Option("prune", nil, "Remove Bolt's pictures of sheets that are gone"),
      Option("watch", nil, "Keep running, and draw sheets as they change"),
      Option("shard", "I/N", "Draw only part I of N, for filling one folder from many machines"), .json, .csv, .jobs,
    ]
  ) { call in
    try call.allowOne(of: "dpi", "width")
    let binder = try call.binder()
    let status = try renderOnce(call, binder, force: call.has("force"))
    guard call.has("watch") else { return status }
    watch(call, since: binder.folder.editionStamp())
  }
}

/// Looking, not listening: network shares send no notice of changes. A change counts once it holds still.
private func watch(_ call: Invocation, since start: Stamp) -> Never {
  Console.warn("Watching for changes. Press Ctrl-C to stop.")
  var drawn = start
  var lastSeen = start
  while true {
    Clock.sleep(seconds: 0.5)
    do {
      let binder = try call.open(call.arguments(0).binder, mayBeEmpty: true)
      let stamp = binder.folder.editionStamp()
      defer { lastSeen = stamp }
      guard stamp == lastSeen, stamp != drawn else { continue }
      drawn = stamp
      _ = try renderOnce(call, binder, force: false)
    } catch {
      Console.warnOnce("\(error)")
    }
  }
}

private func renderOptions(_ call: Invocation, _ binder: Binder) throws -> RenderOptions {
  var options = RenderOptions(folder: call["out"], sheets: call.all("sheet"))
  options.style = RenderStyle(
    dpi: try call.number("dpi", 1...10_000) ?? binder.settings.dpi, width: try call.integer("width", 1...1_000_000),
    usesPalette: call.has("palette"))
  options.verifies = call.has("verify")
  options.keepsDamaged = call.has("keep-damaged")
  options.makesThumbnails = call.has("thumbnails")
  options.makesTiles = call.has("tiles")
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

private func renderOnce(_ call: Invocation, _ binder: Binder, force: Bool) throws -> ExitStatus {
  let format = try call.format()
  let start = Clock.uptime
  var options = try renderOptions(call, binder)
  options.force = force
  let folder = options.folder ?? binder.folder.rendersFolder
  let pages = try binder.renders.render(options)
  let pruned = call.has("prune") && !binder.sheetNames.isEmpty ? try binder.renders.prune(folder) : []
  for page in pages {
    guard let problem = page.problem else { continue }
    Console.warn(
      "bolt: " + (page.status == .failed ? "\(problem)" : "\(problem.subject): drawn in part: \(problem.cause)"))
  }
  switch format {
  case .json: try Console.print(json: RenderOutput(sheets: pages.map(PageRow.init), pruned: pruned))
  case .csv: Console.print(csv: pages.map(PageRow.init), PageRow.columns)
  case .text:
    let seconds = (Clock.uptime - start).fixed(1)
    Console.print(
      "\(pages.count.counted("page")) in \(folder): \(summary(of: pages, prunedCount: pruned.count)) (\(seconds) s)")
  }
  Console.flush()
  return ExitStatus(succeeded: !pages.contains { $0.status == .failed })
}

private func summary(of pages: [RenderedPage], prunedCount: Int) -> String {
  func count(_ status: RenderedPage.Status) -> Int { pages.count { $0.status == status } }
  let parts = [
    (count(.rendered), "drawn"), (count(.cached), "already current"), (count(.failed), "failed"),
    (prunedCount, "pruned"),
  ]
  return parts.filter { count, _ in count > 0 }.map { "\($0) \($1)" }.joined(separator: ", ").nonEmpty
    ?? "nothing to do"
}

private struct RenderOutput: Encodable {
  let sheets: [PageRow]
  let pruned: [String]
}

private struct PageRow: Encodable {
  let name: String
  let page: Int
  @Nullable var png: String?
  let status: String
  @Nullable var error: String?

  init(_ rendered: RenderedPage) {
    name = rendered.name
    page = rendered.page
    png = rendered.png
    status = rendered.status.rawValue
    error = rendered.problem?.description
  }

  static var columns: [CSV.Column<PageRow>] {
    [
      .init("name", \.name), .init("page", \.page), .init("png", \.png), .init("status", \.status),
      .init("error", \.error),
    ]
  }
}
