import BoltAuthoring
import BoltBase
import BoltJobs
import BoltStore
import BoltSync
import BoltSystem

extension Binder {
  /// Makes a new binder, which appears whole or not at all. It takes over the last edition's marks and its remote.
  package static func make(
    _ making: MakeOptions, after last: Binder?, to out: String, options: Options, reporter: Reporter
  ) throws -> MadeBook {
    try last?.folder.requireOutside(out)
    return try Files.createFolder(out) { folder in
      let book = try make(making, after: last, in: folder, options: options, reporter: reporter)
      guard let last else { return book }
      try MarkRelay.connect(last.folder.root, to: out, stagedIn: folder)
      try Publisher(last.loader).stateOfSuccessor.save(root: folder)
      return book
    }
  }

  static func make(_ making: MakeOptions, after last: Binder?, in folder: String, options: Options, reporter: Reporter)
    throws -> MadeBook
  {
    // The folder is about to have another name, so nothing is to be remembered of it.
    try Scratch.withFolder { cache in
      var scratch = options
      scratch.cacheFolder = cache
      var workers = Workers(count: options.workerCount)
      workers.limits = last?.settings.limits ?? Limits()
      return try MadeBook(making, after: last?.folder, in: folder, workers: workers, reporter: reporter) {
        try Binder(path: $0, options: scratch, reporter: Reporter(onWarning: reporter.onWarning)).loader
      }
    }
  }
}
