import BoltCore
import BoltJobs
import BoltModel
import BoltRules
import BoltSurvey
import BoltSystem

package struct LinkOptions {
  package var lastEdition: Survey?
  package var layout = SheetLayout.georeferencing
  package var addsNeighbors = false, repairs = false
  package var action = Link.Action.launch

  package init() {}
}

/// The links that a binder lacks or has wrong. A link that is already there is left alone, so a second run finds
/// nothing to do.
package struct LinkPlan {
  package struct Change {
    package enum Reason: String { case made, carried, repaired, neighbor }

    package let sheet: String, edit: LinkEdit, reason: Reason
  }

  package private(set) var changes: [Change] = []
  /// Links that were written but deserve a look, and whatever was not carried over as it was.
  package var warnings: [String] = []
  /// Sheets that are still without a way in.
  package private(set) var unlinked: [String] = []

  let survey: Survey, atlas: Atlas, options: LinkOptions
  private let inheritance: Inheritance?
  /// By sheet: the links it has or is about to get.
  private(set) var present: [Int: [(page: Int, rect: Rect, target: Int?, written: String)]] = [:]

  package init(_ export: Survey, options: LinkOptions) throws {
    inheritance = try options.lastEdition.map { try Inheritance(from: $0, to: export) }
    survey = inheritance?.survey ?? export
    atlas = try survey.atlas()
    self.options = options
    warnings = inheritance?.warnings ?? []
    let repairs =
      options.repairs
      ? Rule.findings(in: Inspection(atlas)).findings.filter {
        ["absolute-path", "name-case", "wrong-target", "broken-link"].contains($0.rule)
      } : []
    for link in atlas.links where !link.link.isHidden {
      let repair = repairs.first {
        $0.sheet == atlas.sheets[link.sheet].name && $0.page == link.page && $0.annotation == link.link.annotation
      }?.rightTarget.flatMap(atlas.index)
      guard let rect = link.link.rect, link.link.action != .other else { continue }
      if let repair, link.outcome != .elsewhere {
        add(to: repair, on: link.sheet, page: link.page, at: rect, .repaired, replacing: link.link.annotation)
      } else {
        present[link.sheet, default: []].append((link.page, rect, link.meant, link.link.written ?? ""))
      }
    }
    if let old = options.lastEdition { try carryOver(from: old) }
    try linkCellsAndPlates()
    if options.addsNeighbors { linkNeighbors() }
  }

  /// `finish` may add to the new binder before it appears.
  package func write(to out: String, finish: (_ folder: String) throws -> Void) throws {
    try survey.folder.requireOutside(out)
    let edits = Dictionary(grouping: changes, by: \.sheet)
    try Files.createFolder(out) { folder in
      for sheet in atlas.sheets where edits[sheet.name] == nil {
        try Files.copy(survey.folder.path(of: sheet), to: folder / sheet.file)
      }
      let jobs = atlas.sheets.compactMap { sheet in
        edits[sheet.name].map {
          RelinkJob(file: SourceFile(survey.folder.path(of: sheet)), edits: $0.map(\.edit), output: folder / sheet.file)
        }
      }
      try survey.workers.runAll(jobs, task: "Linking", reporter: survey.reporter) { $0.file.path }
      try survey.folder.copy(survey.folder.filesBesideSheets(), to: folder)
      try inheritance?.write(to: folder)
      try finish(folder)
    }
  }

  mutating func add(
    to target: Int, on sheet: Int, page: Int = 1, at rect: Rect, _ reason: Change.Reason,
    replacing annotation: Int? = nil, targetPage: Int = 1
  ) {
    let path = atlas.sheets[target].file.relative(to: atlas.sheets[sheet].file.folder)
    add(
      LinkEdit(
        page: page, annotation: annotation, rect: rect, action: target == sheet ? .goto : options.action, target: path,
        targetPage: targetPage), on: sheet, target: target, reason)
  }

  mutating func add(_ edit: LinkEdit, on sheet: Int, target: Int?, _ reason: Change.Reason) {
    changes.append(Change(sheet: atlas.sheets[sheet].name, edit: edit, reason: reason))
    present[sheet, default: []].append((edit.page, edit.rect, target, edit.target))
  }

  private func has(linkTo target: Int, on sheet: Int) -> Bool {
    present[sheet]?.contains { $0.target == target } == true
  }

  private mutating func linkCellsAndPlates() throws {
    guard let overview = atlas.overview else {
      guard options.lastEdition == nil, !options.repairs, !options.addsNeighbors else {
        return warnings.append("there is no overview, so no cell was linked from one")
      }
      throw BoltError(
        survey.folder.root, "it has no overview to put links on",
        "Name it grid.pdf, or set overview under [binder] in bolt.ini.")
    }
    if let trouble = atlas.sheets[overview].facts.unreadable { throw trouble.about(atlas.sheets[overview].file) }
    let opened = Set(present.flatMap { sheet, links in links.compactMap(\.target).filter { $0 != sheet } })
    let boxes = try options.layout.boxes(in: atlas, overview: overview)
    for box in boxes
    where !has(linkTo: box.target, on: box.sheet)
      && (atlas.kind(of: box.target) == .cell || !opened.contains(box.target))
    {
      if let other = present[box.sheet]?.first(where: { $0.page == 1 && $0.rect.likeness(to: box.rect) > 0.6 }) {
        warnings.append(
          "\(atlas.sheets[box.sheet].name): the box over \(atlas.sheets[box.target].name) already opens \(other.written); --repair mends that"
        )
      } else {
        add(to: box.target, on: box.sheet, at: box.rect, .made)
      }
    }
    let reached = Set(present.flatMap { sheet, links in links.compactMap(\.target).filter { $0 != sheet } })
    unlinked = atlas.sheets.indices.filter {
      $0 != overview && !reached.contains($0) && atlas.sheets[$0].originalOfConflict == nil
    }.map { atlas.sheets[$0].name }
    guard changes.isEmpty, reached.isEmpty, !unlinked.isEmpty else { return }
    let cause = atlas.sheets[overview].firstPage?.georeferenceProblem ?? "nothing tells where its sheets lie"
    throw BoltError(
      survey.folder.root, cause,
      "Export them with georeferencing, or use --from, --index, or --rect with --rows and --columns.")
  }

  /// Strips along the frame's edges and squares at its corners: in the margin, or just inside where there is none.
  private mutating func linkNeighbors() {
    let depth = 24.0
    let least = 10.0
    for sheet in atlas.grid.places.keys.sorted() {
      guard let page = atlas.sheets[sheet].firstPage,
        let inner = page.frame.intersection(page.bounds.grown(by: -min(least, page.bounds.width / 4))),
        let outer = inner.grown(by: depth).intersection(page.bounds)
      else { continue }
      let xs = [outer.x0, inner.x0, inner.x1, outer.x1]
      let ys = [outer.y0, inner.y0, inner.y1, outer.y1]
      for direction in Direction.allCases {
        guard let neighbor = atlas.grid.neighbor(of: sheet, direction), !has(linkTo: neighbor, on: sheet) else {
          continue
        }
        let (column, row) = (direction.step.columns + 1, direction.step.rows + 1)
        add(to: neighbor, on: sheet, at: Rect(xs[column], ys[row], xs[column + 1], ys[row + 1]), .neighbor)
      }
    }
  }
}
