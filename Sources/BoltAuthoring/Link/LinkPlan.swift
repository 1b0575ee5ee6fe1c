import BoltBase
import BoltJobs
import BoltLayout
import BoltStore
import BoltSystem

package struct LinkOptions {
  package var lastEdition: EditionLoader?
  /// The export already has the last edition's settings and files, and lacks only its links.
  var hasInherited = false
  package var layout = SheetLayout.measured
  package var addsNeighbors = false
  package var repairs = false
  package var action = Link.Action.launch

  package init() {}
}

/// The links that a binder lacks or has wrong. A link that is already there is left alone, so a second run finds
/// nothing to do.
package struct LinkPlan {
  package struct Change {
    package enum Reason: String { case made, carried, repaired, neighbor }

    package let sheet: String
    package let edit: LinkEdit
    package let reason: Reason
  }

  /// A link that a sheet has or is about to get.
  struct PresentLink {
    let page: Int
    let rect: Rect
    let target: Int?
    let written: String
  }

  package private(set) var changes: [Change] = []
  /// Links that were written but deserve a look, and whatever was not carried over as it was.
  package var warnings: [String] = []
  /// Sheets that are still without a way in.
  package private(set) var unlinked: [String] = []

  let loader: EditionLoader
  let series: MapSeries
  private let options: LinkOptions
  private let inheritance: Inheritance?
  /// By sheet.
  private(set) var present: [Int: [PresentLink]] = [:]

  /// The rules whose findings may say for certain what a link should open.
  private static let repairableRules = ["absolute-path", "name-case", "wrong-target", "broken-link"]
  /// A link that shares this much with a box takes up its place.
  private static let samePlaceLikeness = 0.6

  package init(_ export: EditionLoader, options: LinkOptions) throws {
    inheritance = try options.hasInherited ? nil : options.lastEdition.map { try Inheritance(from: $0, to: export) }
    loader = inheritance?.loader ?? export
    series = try loader.load(.sheets).series
    self.options = options
    warnings = inheritance?.warnings ?? []
    let changed = series.sheets.filter(\.hasLostItsPlacement).map(\.name)
    if !changed.isEmpty, !options.hasInherited {
      warnings.append(
        "the maps of \(changed.listed()) have changed since they were placed. Run `bolt place` on the new binder.")
    }
    takeStockOfLinks()
    if let old = options.lastEdition { try carryOver(from: old) }
    try linkCellsAndPlates()
    if options.addsNeighbors { linkNeighbors() }
  }

  /// `finish` may add to the new binder before it appears.
  package func write(to out: String, finish: (_ folder: String) throws -> Void) throws {
    try loader.folder.requireOutside(out)
    let edits = Dictionary(grouping: changes, by: \.sheet)
    try Files.createFolder(out) { folder in
      var jobs: [RelinkJob] = []
      for sheet in series.sheets {
        let source = loader.folder.path(of: sheet)
        if let own = edits[sheet.name] {
          jobs.append(RelinkJob(file: SourceFile(source), edits: own.map(\.edit), output: folder / sheet.file))
        } else {
          try Files.copy(source, to: folder / sheet.file)
        }
      }
      try loader.workers.runAll(jobs, task: "Linking", reporter: loader.reporter) { $0.file.path }
      try loader.folder.copy(loader.folder.filesBesideSheets(), to: folder)
      try inheritance?.write(to: folder)
      try finish(folder)
    }
  }

  // MARK: Adding

  mutating func add(
    to target: Int, on sheet: Int, page: Int = 1, at rect: Rect, _ reason: Change.Reason,
    replacing annotation: Int? = nil, targetPage: Int = 1
  ) {
    let path = series.sheets[target].file.relative(to: series.sheets[sheet].file.folder)
    let action = target == sheet ? .goto : options.action
    let edit = LinkEdit(
      page: page, annotation: annotation, rect: rect, action: action, target: path, targetPage: targetPage)
    add(edit, on: sheet, target: target, reason)
  }

  mutating func add(_ edit: LinkEdit, on sheet: Int, target: Int?, _ reason: Change.Reason) {
    changes.append(Change(sheet: series.sheets[sheet].name, edit: edit, reason: reason))
    present[sheet, default: []].append(
      PresentLink(page: edit.page, rect: edit.rect, target: target, written: edit.target))
  }

  private func has(linkTo target: Int, on sheet: Int) -> Bool {
    present[sheet]?.contains { $0.target == target } == true
  }

  /// Those that a link on another sheet opens.
  private var linkedSheets: Set<Int> {
    Set(present.flatMap { sheet, links in links.compactMap(\.target).filter { $0 != sheet } })
  }

  // MARK: Links that are there

  /// Notes each as it is, or as repaired.
  private mutating func takeStockOfLinks() {
    let findings = options.repairs ? Rule.findings(in: Inspection(series)).findings : []
    let faults = findings.filter { Self.repairableRules.contains($0.rule) }
    for link in series.links where !link.link.isHidden && link.link.action != .other {
      guard let rect = link.link.rect else { continue }
      if let right = rightTarget(of: link, accordingTo: faults) {
        add(to: right, on: link.sheet, page: link.page, at: rect, .repaired, replacing: link.link.annotation)
      } else {
        let kept = PresentLink(page: link.page, rect: rect, target: link.meant, written: link.link.written ?? "")
        present[link.sheet, default: []].append(kept)
      }
    }
  }

  private func rightTarget(of link: ResolvedLink, accordingTo faults: [Finding]) -> Int? {
    // A button's other action may be the faulty one.
    guard link.outcome != .elsewhere else { return nil }
    let sheet = series.sheets[link.sheet].name
    let fault = faults.first { $0.sheet == sheet && $0.page == link.page && $0.annotation == link.link.annotation }
    return fault?.rightTarget.flatMap(series.index)
  }

  // MARK: Links to make

  private mutating func linkCellsAndPlates() throws {
    guard let overview = series.overview else { return try doWithoutOverview() }
    if let trouble = series.sheets[overview].info.unreadable { throw trouble.about(series.sheets[overview].file) }
    let linkedBefore = linkedSheets
    for box in try options.layout.boxes(in: series, overview: overview) {
      // A cell needs its box on the overview. For a plate, any way in will do.
      let needsItsBox = series.kind(of: box.target) == .cell && !series.sheets[overview].isDrawnOverview
      let isWanted = needsItsBox || !linkedBefore.contains(box.target)
      if isWanted, !has(linkTo: box.target, on: box.sheet) { make(box) }
    }
    let linked = linkedSheets
    let others = series.sheets.indices.filter { series.kind(of: $0).isDetailedMap && !linked.contains($0) }.map {
      series.sheets[$0]
    }
    unlinked = others.filter { $0.originalOfConflict == nil }.map(\.name)
    let nothingWorked = changes.isEmpty && linked.isEmpty && !unlinked.isEmpty
    guard nothingWorked else { return }
    let cause = series.sheets[overview].firstPage?.georeferenceProblem ?? "nothing tells where its sheets lie"
    throw BoltError(
      loader.folder.root, cause,
      "Run `bolt place`, export them with georeferencing, or use --from, --index, or --rect with --rows and --columns.")
  }

  private mutating func doWithoutOverview() throws {
    let hasOtherWork = options.lastEdition != nil || options.repairs || options.addsNeighbors
    guard hasOtherWork else {
      throw BoltError(
        loader.folder.root, "it has no overview to put links on",
        "Name it grid.pdf, or set overview under [binder] in bolt.ini.")
    }
    warnings.append("there is no overview, so no cell was linked from one")
  }

  private mutating func make(_ box: SheetLayout.Box) {
    let rival = present[box.sheet]?.first { $0.page == 1 && $0.rect.likeness(to: box.rect) > Self.samePlaceLikeness }
    guard let rival else { return add(to: box.target, on: box.sheet, at: box.rect, .made) }
    warnings.append(
      "\(series.sheets[box.sheet].name): the box over \(series.sheets[box.target].name) already opens \(rival.written); "
        + "--repair mends that")
  }

  private mutating func linkNeighbors() {
    for sheet in series.sheets.indices where series.kind(of: sheet) == .cell || series.isDetailOfSeries(sheet) {
      let neighbors = series.neighbors(of: sheet)
      guard let border = series.sheets[sheet].firstPage.flatMap(Border.init) else { continue }
      for direction in Direction.allCases {
        guard let neighbor = neighbors[direction] else { continue }
        if !has(linkTo: neighbor, on: sheet) { add(to: neighbor, on: sheet, at: border.part(direction), .neighbor) }
      }
    }
  }
}
