import BoltJobs
import BoltLayout
import BoltSystem

extension Binder {
  /// Everything that is wrong with the binder, as bolt.ini grades it. A sound binder has only `info` findings.
  public func validate() throws -> [Finding] { try validation().findings }

  /// Lines of bolt.ini that were passed over.
  package var settingsWarnings: [String] {
    settings.warnings + settings.grades.warnings(knownRules: Rule.all.map(\.name))
  }

  /// `silencedCount` is how many more findings bolt.ini turned off. A long log of marks is looked at file by file only
  /// if `checksEveryMarkFile`. `marksOf` is the binder whose marks are to lie on these sheets, if it is another.
  package func validation(checksEveryMarkFile: Bool = true, marksOf owner: Binder? = nil) throws -> (
    findings: [Finding], silencedCount: Int
  ) {
    var marks = Inspection.Marks()
    if !folder.isLoneFile {
      let log = (owner ?? self).markLog
      if checksEveryMarkFile { try log.checkEveryFile() }
      marks = try Inspection.Marks(
        sheetBound: log.sheetBoundMarks(), conflicted: log.conflictedMarks(), problems: log.problems(),
        legend: settings.legend)
    }
    func ifMissing(_ path: String?) -> String? { path.flatMap { FileStatus($0) == nil ? $0 : nil } }
    let edition = try load(.sheets)
    let series = edition.series
    var mapLabels: [Int: [Label]] = [:]
    for index in series.sheets.indices where index == series.overview || !series.details(on: index).isEmpty {
      if series.isMeasured(index) {
        mapLabels[index] = try edition.drawnContent(of: series.sheets[index], page: 1).labels
      }
    }
    let inspection = Inspection(
      series, overviewName: settings.grid.overview, marks: marks, hasAddressFile: settings.addresses != nil,
      missingAddressFile: ifMissing(settings.addresses?.path),
      missingCenterlineFile: ifMissing(settings.centerlines?.path), placementsProblem: loader.placementsProblem,
      mapLabels: mapLabels)
    return Rule.findings(
      in: inspection, grade: { settings.grades.severity(of: $0.name, on: $1, otherwise: $0.severity) })
  }
}
