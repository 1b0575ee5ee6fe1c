import BoltCore
import BoltModel
import BoltParser
import BoltSystem
import CWorkerEntry

/// Work that opens a PDF, and so runs in a worker process.
protocol Job: Packable {
  associatedtype Reply: Packable
  func perform() throws -> Reply
}

extension Job {
  /// The last byte tells a reply from a `Trouble`.
  fileprivate static func answer(_ request: [UInt8]) -> [UInt8] {
    do { return try (Self(packed: request)?.perform().packed ?? []) + [1] } catch {
      return Trouble(wrapping: error).packed + [0]
    }
  }
}

package struct Workers {
  package var count = Environment.cores
  var limits = Limits()

  fileprivate static var kinds: [any Job.Type] {
    [ReadJob.self, DrawJob.self, CropJob.self, TileJob.self, RelinkJob.self, AssembleJob.self, CompareJob.self]
  }

  /// Hands the jobs out in order, and reports each as it ends.
  func run<Kind: Job>(_ jobs: [Kind], each: (Int, Result<Kind.Reply, Trouble>) throws -> Void) throws {
    let kind = UInt8(Self.kinds.firstIndex { $0 == Kind.self } ?? 255)
    let pool = WorkerPool(
      command: ["/proc/self/exe", String(cString: bolt_worker_argument())], size: count, limits: limits)
    try pool.run(jobs.map { $0.packed + [kind] }) { index, result in
      try each(
        index,
        result.flatMap { bytes in
          var body = bytes
          if body.popLast() == 1, let reply = Kind.Reply(packed: body) { return .success(reply) }
          return .failure(
            Trouble(packed: body) ?? Trouble("a worker's reply was garbled", "Run this again.", isPassing: true))
        })
    }
  }

  /// The results in the jobs' order.
  func results<Kind: Job>(of jobs: [Kind]) throws -> [Result<Kind.Reply, Trouble>] {
    var results: [Int: Result<Kind.Reply, Trouble>] = [:]
    try run(jobs) { results[$0] = $1 }
    return jobs.indices.compactMap { results[$0] }
  }
}

/// Where a worker process starts, in place of `main`.
@_cdecl("bolt_worker_main") func workerMain() {
  WorkerPool.serve { request in Workers.kinds[Int(request[request.count - 1])].answer(request.dropLast()) }
}

/// A PDF as it was when its hash was taken.
struct SourceFile: Packable, Equatable {
  var path = "", stamp = 0

  /// A worker often gets several pages or bands of one file in a row.
  nonisolated(unsafe) private static var lastOpened: (file: SourceFile, document: PDFDocument)?

  /// Runs `body` on the document, and fails if the file changed meanwhile, since its hash would then be another's.
  func withDocument<Result>(_ body: (PDFDocument) throws -> Result) throws -> Result {
    let document = try Self.lastOpened.flatMap { $0.file == self ? $0.document : nil } ?? PDFDocument(path: path)
    Self.lastOpened = (self, document)
    let result = try body(document)
    guard FileStatus(path)?.stamp == stamp else {
      throw Trouble("it changed while it was being read", "Run this again.", isPassing: true)
    }
    return result
  }

  mutating func exchange(with wire: inout Wire) { wire.pass(&path, &stamp) }
}

extension SourceFile {
  init(_ path: String) { self.init(path: path, stamp: FileStatus(path)?.stamp ?? 0) }
}
