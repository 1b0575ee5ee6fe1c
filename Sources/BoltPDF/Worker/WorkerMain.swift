import BoltJobs
import BoltSystem

/// Where a worker process starts, in place of `main`. It does jobs until its parent goes away.
@_cdecl("bolt_serve_jobs") public func workerMain() {
  let kinds: [any PerformedJob.Type] = [
    ReadJob.self, LinksJob.self, MarkerJob.self, TextJob.self, OCRJob.self, ProjectionJob.self, DrawJob.self,
    CropJob.self,
    TileJob.self,
    CompareJob.self,
    RelinkJob.self, AssembleJob.self, OverviewJob.self, ScanJob.self,
    PlaneJob.self, CellJob.self, FrontJob.self, StreetIndexJob.self,
  ]
  WorkerPool.serve { message in
    guard let request = JobRequest(packed: message) else { return [] }
    return kinds.first { $0.kind == request.kind }?.answer(request) ?? []
  }
}
