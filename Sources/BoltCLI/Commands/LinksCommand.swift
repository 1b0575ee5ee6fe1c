import BoltBase
import BoltLayout
import BoltSystem

extension Command {
  static let links = Command(
    name: "links", arguments: "[BINDER]", summary: "List every link and what it opens",
    details: "Push buttons and chained actions count too.",
    examples: ["bolt links Maps", "bolt links --sheet grid --csv Maps"],
    options: [.sheets, .json, .csv, .jobs]
  ) { call in
    let binder = try call.binder()
    let (sheets, all) = try binder.loader.links()
    let wanted = Set(try binder.folder.listing.sheets(named: call.all("sheet")).map(\.name))
    let links = all.filter { wanted.contains(sheets[$0.sheet].name) }
    let rows = links.map { LinkRow($0, among: sheets) }
    switch try call.format() {
    case .json: try Console.print(json: LinksOutput(links: rows))
    case .csv: Console.print(csv: rows, LinkRow.columns)
    case .text where links.isEmpty: Console.warn("No links.")
    case .text:
      Console.print(
        table: [["SHEET", "AT", "ACTION", "WRITTEN", "OPENS"]] + links.map { cells(of: $0, among: sheets) })
    }
    return reportUnreadable(sheets.filter { wanted.contains($0.name) })
  }
}

private func cells(of resolved: ResolvedLink, among sheets: [Sheet]) -> [String] {
  let link = resolved.link
  var opens = resolved.outcome == .elsewhere ? "-" : "nothing"
  if let target = resolved.target { opens = pageName(sheets[target].name, link.targetPage) }
  if link.isHidden { opens += " (hidden)" }
  let sheet = pageName(sheets[resolved.sheet].name, resolved.page)
  return [sheet, link.rect?.spot ?? "-", link.action.rawValue, link.written ?? "-", opens]
}

private struct LinksOutput: Encodable { let links: [LinkRow] }

private struct LinkRow: Encodable {
  let sheet: String
  let page: Int
  @Nullable var rect: [Double]?
  let action: String
  @Nullable var written: String?
  @Nullable var target: String?
  @Nullable var targetPage: Int?
  let hidden: Bool

  init(_ resolved: ResolvedLink, among sheets: [Sheet]) {
    sheet = sheets[resolved.sheet].name
    page = resolved.page
    rect = resolved.link.rect?.roundedNumbers
    action = resolved.link.action.rawValue
    written = resolved.link.written
    target = resolved.target.map { sheets[$0].name }
    targetPage = resolved.link.targetPage
    hidden = resolved.link.isHidden
  }

  static var columns: [CSV.Column<LinkRow>] {
    [
      .init("sheet", \.sheet), .init("page", \.page), .init(rect: { $0.rect.map { Rect($0[0], $0[1], $0[2], $0[3]) } }),
      .init("action", \.action), .init("written", \.written), .init("target", \.target),
      .init("target_page", \.targetPage), .init("hidden", \.hidden),
    ]
  }
}
