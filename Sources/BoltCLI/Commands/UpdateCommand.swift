import BoltBase
import BoltKit
import BoltStore
import BoltSync
import BoltSystem
import BoltTables

extension Command {
  static let update = Command(
    name: "update", arguments: "EXPORT [BINDER]",
    summary: "Make an export or new data the binder's next edition, or its first",
    details:
      "It imports, places, links, validates, audits, compares and renders, and then swaps the edition in place. Marks stay where they are. The old edition, a report and the pages to reprint go into BINDER-Archive. Exits 1, with nothing changed, for an export with an error or with much missing. For a book that `bolt make` made, EXPORT is an extract or a folder of tables, or is left out for tables that options name.",
    examples: [
      "bolt update Raw Maps", "bolt update --dry-run Raw Maps", "bolt update --publish Raw Maps",
      "bolt update town.osm.pbf Maps", "bolt update --addresses addresses.csv Maps",
    ],
    options: [
      Option("publish", nil, "Then publish it"),
      Option("remote", "REMOTE", "Where to publish, unless the binder remembers that"),
      Option.dryRun.described(as: "Write the report alone"),
      Option("force", nil, "Take an export that lacks much, is an earlier edition's, or makes a private kind public"),
      Option("archive", "DIR", "Where the old edition and the report go (default: BINDER-Archive)"),
      .overview, .names, .scale, .controlPoints,
    ] + (Option.linking + Option.townData).distinct(by: \.name) + [.json, .jobs]
  ) { call in
    guard call.has("publish") || !call.has("remote") else { throw call.misuse("--remote goes with --publish") }
    let (source, root) = try call.updateSource()
    if call.has("publish") { try Publisher.requireRemote(named: call["remote"], forBinder: root) }
    var options = Update.Options()
    options.draft.importing = call.importOptions
    options.draft.placing = try call.placeOptions()
    options.draft.linking = try call.linkOptions()
    options.binder = try call.binderOptions()
    options.archive = call["archive"]
    options.isDryRun = call.has("dry-run")
    options.force = call.has("force")
    options.onStep = { Console.warn($0 + "…") }
    let update = try Update.run(from: source, into: root, options: options, reporter: call.reporter)
    for lesson in update.madeBook?.lessons ?? [] { Console.warn("bolt: " + lesson) }
    if !call.has("json") { printReport(of: update, binder: root) }

    var published: Result<Transfers, BoltError>?
    if call.has("publish"), !options.isDryRun, update.report.outcome != .refused {
      options.onStep("Publishing")
      var publishing = PublishOptions()
      publishing.allowsLosses = options.force
      published = Result { try call.open(root).publish(to: call["remote"], options: publishing) }.mapError(
        BoltError.init(wrapping:))
    }
    let transfers = try? published?.get()
    if call.has("json") {
      try Console.print(json: UpdateOutput(update, published: transfers))
    } else if let transfers {
      Console.print("Published to \(transfers.remote): \(transfers.summaryOfPublishing).")
    }
    for line in update.report.refusals + (transfers?.notes ?? []) + (transfers?.problems ?? []) {
      Console.warn("bolt: " + line)
    }
    if case .failure(let error) = published {
      Console.warn("bolt: \(root) holds the edition, but it is not published. \(error)")
      return .trouble
    }
    return ExitStatus(succeeded: update.report.outcome != .refused && transfers?.problems.isEmpty != false)
  }
}

extension Invocation {
  fileprivate func updateSource() throws -> (source: Update.Source, binder: String) {
    var making = try makeOptions()
    let hasTables = !making.paths.isEmpty
    if hasTables, words.count <= 1, !words.contains(where: Extract.isOne) {
      return (.data(making), try arguments(0).binder)
    }
    guard words.count > 1 || Environment["BOLT_BINDER"] != nil else { throw misuse("it needs EXPORT and BINDER") }
    let (words, root) = try arguments(1)
    // For a book that comes from a GIS, a folder of tables alone is an export that has lost its sheets.
    let mayBeData = Extract.isOne(words[0]) || BinderFolder.isMade(root) || !Files.exists(root)
    if mayBeData, try making.adopt(words[0]) { return (.data(making), root) }
    guard !hasTables, !["area", "title", "credit"].contains(where: has) else {
      throw misuse(
        "\(words[0]) is an export, and tables, --area, --title and --credit are for a book that is made from data")
    }
    return (.export(try open(words[0], mayBeEmpty: true, settings: .ownIfReadable)), root)
  }
}

private func printReport(of update: Update, binder: String) {
  let report = update.report
  // From month to month they stay the same, and the report has them.
  if report.diff == nil { printAbilities(report.abilities) }
  printFindings(report.findings)
  Console.print(lines: report.warnings)
  if let diff = report.diff { printDiff(diff) }
  if let audit = report.auditSummary { Console.print(audit) }
  Console.print([(report.summary(binder: binder), report.outcome == .refused ? .red : .green)])
  let files: KeyValuePairs = [
    "Report": update.reportFile, "To print": update.reprintFile, "Old edition": update.archivedFolder,
  ]
  Console.print(table: files.compactMap { title, path in path.map { [title, $0] } }, indent: "  ")
}

private struct UpdateOutput: Encodable {
  let updated: Bool
  let errors: [String], warnings: [String]
  let findings: [FindingOutput]
  let added: [String], removed: [String]
  let changed: [DiffOutput.Changed]
  let marginOnly: [String]
  let tables: [DiffOutput.Table]
  @Nullable var report: String?
  @Nullable var reprint: String?
  @Nullable var archive: String?
  @Nullable var published: Transfers?

  init(_ update: Update, published: Transfers?) {
    let diff = update.report.diff.map(DiffOutput.init)
    updated = update.report.outcome == .updated
    errors = update.report.refusals
    warnings = update.report.warnings
    findings = update.report.findings.map(FindingOutput.init)
    added = update.report.added
    removed = diff?.removed ?? []
    changed = diff?.changed ?? []
    marginOnly = diff?.marginOnly ?? []
    tables = diff?.tables ?? []
    report = update.reportFile
    reprint = update.reprintFile
    archive = update.archivedFolder
    self.published = published
  }
}
