import BoltAuthoring
import BoltBase
import BoltJobs
import BoltLayout
import BoltPlaces
import BoltReports
import BoltRouting
import BoltSearch
import BoltStore
import BoltSync
import BoltSystem
import BoltTables
import BoltViewModel

/// The jobs that take values from several modules. Each only gathers those, and hands them to the one that does the work.
extension Binder {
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
      let log = MarkLog((owner ?? self).survey)
      if checksEveryMarkFile { try log.checkEveryFile() }
      marks = try Inspection.Marks(
        sheetBound: log.sheetBoundMarks(), conflicted: log.conflictedMarks(), problems: log.problems(),
        legend: settings.legend)
    }
    func ifMissing(_ path: String?) -> String? { path.flatMap { FileStatus($0) == nil ? $0 : nil } }
    let series = try survey.series()
    var mapLabels: [Int: [Label]] = [:]
    for index in series.sheets.indices where index == series.overview || !series.details(on: index).isEmpty {
      if series.isMeasured(index) {
        mapLabels[index] = try survey.drawnContent(of: series.sheets[index], page: 1).labels
      }
    }
    let inspection = Inspection(
      series, overviewName: settings.grid.overview, marks: marks, hasAddressFile: settings.addresses != nil,
      missingAddressFile: ifMissing(settings.addresses?.path),
      missingCenterlineFile: ifMissing(settings.centerlines?.path), placementsProblem: survey.placementsProblem,
      mapLabels: mapLabels)
    return Rule.findings(
      in: inspection, grade: { settings.grades.severity(of: $0.name, on: $1, otherwise: $0.severity) })
  }

  package typealias Finder = (String) throws -> SearchResult

  /// A function that answers any number of queries, from the maps and then from the marks.
  package func finder(_ options: SearchOptions = SearchOptions(), addresses: AddressFile? = nil) throws -> Finder {
    var options = options
    options.sheet = try options.sheet.map { try folder.listing.sheet($0).name }
    let find = index.finder(options, addresses: addresses)
    let marks = marks
    return { [options] query in try marks.adding(to: find(query), marksNamed: query, options: options) }
  }

  /// The one place that a query means, or why there is not just one.
  package func locate(_ query: String, addresses: AddressFile?) throws -> Result<Hit, BoltError> {
    try finder(addresses: addresses)(query).onePlace(query: query)
  }

  package func picture(of hit: Hit) throws -> HitPicture {
    let sheet = try survey.sheet(hit.sheet)
    guard let page = sheet.info.pages.dropFirst(hit.page - 1).first else {
      throw BoltError(sheet.file, "it changed while it was being read", "Run this again.")
    }
    return HitPicture(hit, page: page, content: try survey.content(of: sheet, page: hit.page), cropper: cropper)
  }

  /// For the place that `message` was found to mean, with the route from `start`, or else from the binder's station.
  package func runSheet(
    for hit: Hit, message: String, from start: String?, addresses: AddressFile?, asPDF: Bool, inFeet: Bool?
  ) throws -> [UInt8] {
    let found = try finder(addresses: addresses)(message)
    let briefing = try marks.briefing(for: hit)
    let context = RunSheet.Context(
      message: message, reading: found.reading, gaps: try gaps(behind: found),
      comments: try marks.log.comments(on: briefing.marks))
    let picture = try picture(of: hit)
    let hasStart = try (start ?? settings.roads.station) != nil || marks.hasStation()
    let trip =
      hasStart ? try Trip(from: routeStart(start, find: finder(addresses: addresses)), to: .success(hit)) : nil
    let approach = try index.withNetwork { network, gazetteer in
      Approach(
        plane: network.plane, page: gazetteer.sheets.page(hit.page, ofSheet: hit.sheet),
        hose: settings.roads.hoseLength(inFeet: inFeet))
    }
    let sheet = try RunSheet(
      picture, context: context, briefing: briefing, bearings: marks.bearings(for: hit, streets: picture.streetNames),
      route: trip.flatMap { try routes([$0], inFeet: inFeet).first }, approach: approach, inFeet: inFeet)
    return try sheet.draw(asPDF: asPDF, binderTitle: folder.title)
  }

  /// What an answer had to do without.
  private func gaps(behind found: SearchResult) throws -> [String] {
    try marks.log.checkEveryFile()
    let damaged = try marks.log.problems().map(\.subject.fileName)
    return [
      damaged.isEmpty
        ? nil
        : "Some marks could NOT BE READ, so a hazard or an outage may be missing here: \(damaged.listed(most: 3)).",
      found.unread.isEmpty ? nil : "Not searched: \(found.unread.listed(most: 12)).",
      index.addressProblem.map { "Not checked against the address points: \($0.cause)." },
    ].compactMap { $0 }
  }

  package func symbols() throws -> [MapSymbol] { try MapSymbol.all(in: survey.series(), content: survey.drawnContent) }

  /// With `only`, just those sheets; without, every sheet and the street index.
  package func book(only: [String]? = nil, addresses: AddressFile? = nil) throws -> (book: Book, pdf: [UInt8]) {
    var appendix: Book.Appendix?
    if only == nil, case let streets = try index.streets(addresses: addresses), !streets.streets.isEmpty {
      appendix = try streets.printed(binderTitle: folder.title, unread: index.update().map(\.name))
    }
    let book = try Book(survey.series(), only: only, appendix: appendix, subject: folder.root)
    return (book, try book.pdf(from: folder, workers: survey.workers))
  }

  /// The new binder takes over the remote of the last edition, or else of this one if it has any.
  package func write(_ plan: LinkPlan, to out: String, lastEdition: Binder?) throws {
    try plan.write(to: out) { newFolder in
      let hasRemote = Publisher(survey).publishingState.hasHistory
      if let source = lastEdition ?? (hasRemote || Files.exists(folder.marksFolder) ? self : nil),
        !source.folder.isLoneFile
      {
        try MarkRelay.connect(source.folder.root, to: out, stagedIn: newFolder)
      }
      guard let parent = lastEdition ?? (hasRemote ? self : nil), !parent.folder.isLoneFile else { return }
      try Publisher(parent.survey).stateOfSuccessor.save(root: newFolder)
    }
  }

  /// The caller has validated.
  package func publish(to remote: String?, options: Publisher.Options = .init()) throws -> Transfers {
    try Publisher(survey).publish(to: remote, options: options) {
      try render(to: $0).compactMap(\.problem)
    }
  }
}
