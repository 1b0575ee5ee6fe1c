import BoltAuthoring
import BoltBase
import BoltGraphics
import BoltJobs
import BoltLayout
import BoltReports
import BoltStore
import BoltSystem
import BoltTables

/// Pictures and pages for people.
extension Binder {
  /// Draws each page that has no current PNG in `folder`, which is the binder's Renders by default.
  /// A sheet that fails is reported in the result and stops no other.
  public func render(to folder: String? = nil, dpi: Double? = nil, sheets: [String] = [], force: Bool = false) throws
    -> [RenderedPage]
  {
    guard (1...10_000).contains(dpi ?? 1) else { throw BoltError("dpi", "it must be from 1 to 10000") }
    var options = RenderOptions(folder: folder, sheets: sheets)
    options.style = dpi.map { RenderStyle(dpi: $0) }
    options.force = force
    return try renders.render(options)
  }

  package func picture(of hit: Hit) throws -> HitPicture {
    let edition = try loader.load(only: [folder.listing.sheet(hit.sheet)])
    let sheet = edition.series.sheets[0]
    guard let page = sheet.info.pages.dropFirst(hit.page - 1).first else {
      throw BoltError(sheet.file, "it changed while it was being read", "Run this again.")
    }
    return HitPicture(hit, page: page, content: try edition.content(of: sheet, page: hit.page), cropper: cropper)
  }

  /// `owner` has the marks, where this is an edition that is yet to be swapped in.
  package func abilities(marksOf owner: Binder? = nil, named path: String, addresses: AddressFile? = nil) throws
    -> AbilityReport
  {
    try AbilityReport(
      of: load(AbilityReport.parts, addresses: addresses), marks: (owner ?? self).markLog, named: path, cropper: cropper
    )
  }

  package func mosaic() throws -> Mosaic {
    try load(.roads).withNetwork { Mosaic(plane: $0.plane, pages: $1.allPages(), cropper: cropper) }
  }

  /// For the place that `message` was found to mean, with the route from `start`, or else from the binder's station.
  package func runSheet(
    for hit: Hit, message: String, from start: String?, addresses: AddressFile?, asPDF: Bool, inFeet: Bool?
  ) throws -> [UInt8] {
    let lookup = try lookup(addresses: addresses)
    let marks = lookup.marks
    let found = try lookup.search(message)
    let briefing = try marks.briefing(for: hit)
    let context = RunSheet.Context(
      message: message, reading: found.reading, gaps: try gaps(behind: found, in: lookup.edition),
      comments: try markLog.comments(on: briefing.marks))
    let picture = try picture(of: hit)
    let hasStart = try (start ?? settings.roads.station) != nil || marks.hasStation()
    let trip = hasStart ? try Trip(from: lookup.routeStart(start), to: .success(hit)) : nil
    let approach = try lookup.edition.withNetwork { network, sheets in
      Approach(
        plane: network.plane, page: sheets.page(hit.page, ofSheet: hit.sheet),
        hose: settings.roads.hoseLength(inFeet: inFeet))
    }
    let sheet = try RunSheet(
      picture, context: context, briefing: briefing,
      surroundings: marks.surroundings(for: hit, streets: picture.streetNames),
      route: trip.flatMap { try lookup.routes([$0], inFeet: inFeet).first }, approach: approach, inFeet: inFeet)
    return try sheet.draw(asPDF: asPDF, binderTitle: folder.title)
  }

  /// What an answer had to do without.
  private func gaps(behind found: SearchResult, in edition: Edition) throws -> [String] {
    try markLog.checkEveryFile()
    let damaged = try markLog.problems().map(\.subject.fileName)
    return [
      damaged.isEmpty
        ? nil
        : "Some marks could NOT BE READ, so a hazard or an outage may be missing here: \(damaged.listed(most: 3)).",
      found.unread.isEmpty ? nil : "Not searched: \(found.unread.listed(most: 12)).",
      edition.addressProblem.map { "Not checked against the address points: \($0.cause)." },
    ].compactMap { $0 }
  }

  /// With `only`, just those sheets; without, every sheet and the street index.
  package func writeBook(to file: PendingFile, only: [String]? = nil, addresses: AddressFile? = nil) throws -> Book {
    var book = try Book(load(.sheets).series, only: only, subject: folder.root)
    let hasOwnIndex = folder.listing.sheets.contains { $0.path.withoutExtension == BookDesign.streetIndex }
    try book.write(to: file, from: folder, workers: loader.workers) {
      guard only == nil, !hasOwnIndex else { return nil }
      let edition = try load([.wholeIndex, .addresses], addresses: addresses)
      let index = try edition.withGazetteer(StreetIndex.init)
      return index.streets.isEmpty ? nil : job(for: index, unread: edition.unread.map(\.name))
    }
    return book
  }

  /// On letter paper. `unread` are the sheets that it lacks.
  package func pdf(of index: StreetIndex, unread: [String]) throws -> [UInt8] {
    try Scratch.withFolder { scratch in
      var job = job(for: index, unread: unread)
      job.output = scratch / "index.pdf"
      _ = try loader.workers.result(of: job, subject: "the street index")
      return try Files.read(job.output)
    }
  }

  private func job(for index: StreetIndex, unread: [String]) -> StreetIndexJob {
    var job = StreetIndexJob()
    (job.title, job.streets) = (folder.title, index.filed)
    if !unread.isEmpty { job.caveat = "Incomplete: the labels of \(unread.listed()) could not be read." }
    return job
  }
}
