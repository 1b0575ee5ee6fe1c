import BoltCore
import BoltModel

/// A binder with the conclusions that several rules share, so that one cause gives one finding.
package struct Inspection {
  package struct Marks {
    /// Those that have no place on the ground.
    var sheetBound: [Mark] = []
    /// Files of the log that are not as they were written, or cannot be read.
    var problems: [BoltError] = []

    package init(sheetBound: [Mark] = [], problems: [BoltError] = []) {
      self.sheetBound = sheetBound
      self.problems = problems
    }
  }

  let atlas: Atlas, overviewName: String?, marks: Marks
  let missingAddressFile: String?
  /// Links that someone can tap, on sheets that count.
  let links: [ResolvedLink]
  /// Pairs of sheets that draw the same map; the second is the one that seems to be the copy.
  private(set) var duplicates: [(original: Int, copy: Int)] = []
  /// Cells whose georeferencing contradicts their names, each with the name of the cell it lies in.
  private(set) var misplaced: [Int: String?] = [:]
  /// By position in `links`.
  private(set) var misdirected: [Int: TargetCheck.Verdict] = [:]
  /// Sheets meant as cells, with the name each should have.
  private(set) var misnamed: [Int: String] = [:]

  var sheets: [Sheet] { atlas.sheets }
  /// The sheets that count: a conflicted copy is reported as that and nothing else.
  let counted: [Int]

  package init(_ atlas: Atlas, overviewName: String? = nil, marks: Marks = Marks(), missingAddressFile: String? = nil) {
    (self.atlas, self.overviewName, self.marks, self.missingAddressFile) = (
      atlas, overviewName, marks, missingAddressFile
    )
    let isCopy = atlas.sheets.map { $0.originalOfConflict != nil }
    counted = atlas.sheets.indices.filter { !isCopy[$0] }
    links = atlas.links.filter { !$0.link.isHidden && !isCopy[$0.sheet] }
    misplaced = MisplacedSheet.find(in: atlas)
    duplicates = DuplicateSheet.find(in: self)
    misnamed = BadName.find(in: self)
    let check = TargetCheck(self)
    for (index, link) in links.enumerated() { misdirected[index] = check.verdict(on: link) }
  }

  func facts(of link: ResolvedLink) -> PageFacts { sheets[link.sheet].facts.pages[link.page - 1] }

  /// Whether a link has room to be tapped.
  func isUsable(_ link: ResolvedLink) -> Bool {
    link.link.rect?.intersection(facts(of: link).bounds).map { $0.width >= 1 && $0.height >= 1 } == true
  }

  /// How a link on `sheet` should spell the way to `target`.
  func path(from sheet: Int, to target: Int) -> String { sheets[target].file.relative(to: sheets[sheet].file.folder) }

  /// A finding at a link. `target` is the sheet it should certainly open.
  func finding(at link: ResolvedLink, _ message: String, fix: String, target: Int? = nil) -> Finding {
    var finding = Finding(message, fix: fix).on(sheets[link.sheet], page: link.page, rect: link.link.rect)
    (finding.annotation, finding.rightTarget) = (link.link.annotation, target.map { sheets[$0].name })
    return finding
  }

  /// A finding for each link with this outcome. `describe` gets the name as written, and the right one if it is known.
  func findings(for outcome: ResolvedLink.Outcome, _ describe: (String, String?) -> (message: String, fix: String))
    -> [Finding]
  {
    links.enumerated().filter { $0.element.outcome == outcome }.map { index, link in
      let target = misdirected[index].map(\.rightSheet) ?? link.meant
      let text = describe(link.link.written ?? "", target.map { path(from: link.sheet, to: $0) })
      return finding(at: link, text.message, fix: text.fix, target: target)
    }
  }

  /// A finding for each page that `describe` has one for.
  func findingsOnPages(_ describe: (Int, PageFacts) -> Finding?) -> [Finding] {
    counted.flatMap { sheet in
      zip(sheets[sheet].facts.pages, 1...).compactMap { facts, page in
        describe(sheet, facts).map { $0.on(sheets[sheet], page: page, rect: $0.rect) }
      }
    }
  }
}
