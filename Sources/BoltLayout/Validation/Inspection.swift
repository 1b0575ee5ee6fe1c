import BoltBase
import BoltJobs
import BoltMarks

/// A binder with the conclusions that several rules share, so that one cause gives one finding.
package final class Inspection: LinkedSheets {
  package struct Marks {
    /// Those that have no place on the ground.
    var sheetBound: [Mark] = []
    /// Files of the log that are not as they were written, or cannot be read.
    var problems: [BoltError] = []
    var conflicted: [Mark] = []
    var legend = Legend()

    package init(
      sheetBound: [Mark] = [], conflicted: [Mark] = [], problems: [BoltError] = [], legend: Legend = Legend()
    ) {
      self.legend = legend
      self.sheetBound = sheetBound
      self.conflicted = conflicted
      self.problems = problems
    }
  }

  let marks: Marks
  let hasAddressFile: Bool
  let missingAddressFile: String?, missingCenterlineFile: String?
  let placementsProblem: BoltError?
  /// By sheet: the labels on the maps of the overview and of cells with details.
  let mapLabels: [Int: [Label]]
  /// As bolt.ini names it, or else by custom.
  let expectedOverview: String
  private(set) var duplicates: [DuplicateSheet] = []
  /// Cells whose georeferencing contradicts their names.
  private(set) var misplaced: [Int: MisplacedSheet] = [:]
  /// Links that lie over something other than what they open, by position in `links`.
  private(set) var misdirected: [Int: TargetCheck.Verdict] = [:]
  /// Sheets meant as cells, with the name each should have.
  private(set) var misnamed: [Int: String] = [:]

  package init(
    _ series: MapSeries, overviewName: String? = nil, marks: Marks = Marks(), hasAddressFile: Bool = false,
    missingAddressFile: String? = nil, missingCenterlineFile: String? = nil, placementsProblem: BoltError? = nil,
    mapLabels: [Int: [Label]] = [:]
  ) {
    self.placementsProblem = placementsProblem
    self.mapLabels = mapLabels
    self.hasAddressFile = hasAddressFile
    self.marks = marks
    self.missingAddressFile = missingAddressFile
    self.missingCenterlineFile = missingCenterlineFile
    expectedOverview = overviewName ?? "grid.pdf"
    super.init(series)
    // Each of these may build on those before it.
    misplaced = MisplacedSheet.find(in: series)
    duplicates = DuplicateSheet.find(in: self, misplaced: Set(misplaced.keys))
    misnamed = BadName.find(in: self)
    let check = TargetCheck(self, suspect: Set(misplaced.keys).union(duplicates.flatMap { [$0.original, $0.copy] }))
    for (index, link) in links.enumerated() { misdirected[index] = check.verdict(on: link) }
  }

  /// A finding at a link. `target` is the sheet it should certainly open.
  func finding(at link: ResolvedLink, _ message: String, fix: String, target: Int? = nil) -> Finding {
    var finding = Finding(message, fix: fix).on(sheets[link.sheet], page: link.page, rect: link.link.rect)
    finding.annotation = link.link.annotation
    finding.rightTarget = target.map { sheets[$0].name }
    return finding
  }

  /// A finding for each link with this outcome. `message` gets its path as written, and `fix` the right one if known.
  func findings(for outcome: ResolvedLink.Outcome, message: (String) -> String, fix: (String?) -> String) -> [Finding] {
    links.enumerated().filter { $0.element.outcome == outcome }.map { index, link in
      var target = link.meant
      // Where it lies counts for more than the name it gives, even if no sheet lies there.
      if let verdict = misdirected[index] { target = verdict.rightSheet }
      let rightPath = target.map { path(from: link.sheet, to: $0) }
      return finding(at: link, message(link.link.written ?? ""), fix: fix(rightPath), target: target)
    }
  }

  /// A finding for each page that `describe` has one for.
  func findingsOnPages(_ describe: (_ sheet: Int, PageInfo) -> Finding?) -> [Finding] {
    counted.flatMap { sheet in
      zip(sheets[sheet].info.pages, 1...).compactMap { info, page in
        describe(sheet, info).map { $0.on(sheets[sheet], page: page, rect: $0.rect) }
      }
    }
  }
}
