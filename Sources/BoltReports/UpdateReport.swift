import BoltAuthoring
import BoltLayout
import BoltSystem

/// All that an update found, for one page and for the terminal.
package struct UpdateReport {
  package enum Outcome { case refused, dryRun, unchanged, updated }

  package var outcome = Outcome.refused
  /// Why the export cannot be the next edition.
  package var refusals: [String] = []
  package var warnings: [String] = []
  package var sheetCount = 0
  /// Empty for an export that could not be made into an edition.
  package var abilities: [Ability] = []
  package var findings: [Finding] = []
  /// Nil without address points.
  package var audit: AddressAudit?
  /// Nil for a first edition, and for an export that could not be made into one.
  package var diff: BinderDiff?
  /// For a first edition, all of them.
  package var added: [String] = []

  /// More of one kind are left to `bolt audit`.
  private static let mostAddresses = 200

  package init() {}

  package var reprint: [String] { diff?.reprint ?? added }

  package func summary(binder: String) -> String {
    let edition = "\(diff == nil ? "first" : "new") edition of \(sheetCount.counted("sheet"))"
    return switch outcome {
    case .refused: "Not updated: \(binder) is as it was."
    case .dryRun: "The export would make a \(edition). Nothing was changed."
    case .unchanged: "\(binder) already holds this edition."
    case .updated: "\(binder) now holds a \(edition)."
    }
  }

  package var auditSummary: String? {
    audit.map { audit in
      let counts = addressGroups.map { "\($0.rows.count) \($0.title)" }
      return "\(audit.mapped.count.counted("address", "addresses")) on the maps: \(counts.listed())."
    }
  }

  private var addressGroups: [(title: String, rows: [(subject: String, text: String)])] {
    guard let audit else { return [] }
    return [
      ("not labeled", audit.unlabeled.map { ($0.sheet, $0.title) }),
      ("labeled but not in the address file", audit.unmatched.map { ($0.sheet, $0.title) }),
      ("outside every sheet", audit.outside.map { ("", "\($0.number) \($0.street)") }),
      (
        "confirming nothing", audit.doubtful.map { ("", "\($0.point.number) \($0.point.street): \($0.reason.inWords)") }
      ),
    ]
  }

  /// What the page says of the edition. The two reports are missing where the export could not be made into one.
  package func articles(validation: ValidationReport?, changes: DiffReport?) throws -> Markup {
    let tally = validation.map { _ in Finding.tally(findings, sheets: sheetCount) }
    let overview = [diff?.summary, tally, auditSummary].compactMap { $0 }.map { "<p>\($0)</p>" as Markup }
    let addresses = addressGroups.map { title, rows in
      let more =
        rows.count > Self.mostAddresses
        ? [("", "and \(rows.count - Self.mostAddresses) more, which `bolt audit` lists")] : []
      return ReportPage.list("Addresses \(title)", state: "warning", rows.prefix(Self.mostAddresses) + more)
    }
    let body: [Markup?] = [
      "\(overview)",
      ReportPage.list("To look into", state: "warning", warnings.map { ("", $0) }), try validation?.articles(),
      try changes?.body(), "\(addresses)", try validation?.overviewFigure(),
    ]
    return "\(body.compactMap { $0 })"
  }

  package func html(binderTitle: String, abilities: AbilityReport?, articles: Markup) throws -> String {
    let made: Markup? = try abilities.map {
      "<h2>What Bolt made of this book</h2>\(try $0.articles())<h2>This edition</h2>"
    }
    let whyNot = ReportPage.list("Why not", state: "error", refusals.map { ("", $0) })
    return ReportPage.document(
      title: "Update of \(binderTitle)", summary: summary(binder: binderTitle), isGood: outcome != .refused,
      body: "\([whyNot, made ?? "", articles])")
  }
}
