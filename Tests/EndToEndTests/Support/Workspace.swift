import BoltBase
import BoltKit
import BoltLayout
import BoltSamples
import BoltSearch
import BoltSystem
import BoltTables
import Testing

/// A temporary folder with a cache of its own, in which the real `bolt` can be run.
final class Workspace {
  struct Run {
    let status: Int, output: String, errors: String
    var json: JSON { (try? JSON(parsing: Array(output.utf8))) ?? .null }
    subscript(key: String) -> [JSON] { json[key].items }
  }

  static let program = Files.resolved("/proc/self/exe").folder / "bolt"
  static let project = #filePath.folder.folder.folder.folder

  let root = (Environment["TMPDIR"] ?? "/tmp") / "bolt test #\(String.randomID())"
  var environment: [String] = []
  /// Of the last server that `serve` started.
  var served: (url: String, token: String)?

  init() throws { try Files.makeFolder(root) }
  deinit { Files.remove(root) }

  /// With the sample town in `Maps`.
  convenience init(_ book: SampleBook) throws {
    try self.init()
    try book.write(to: root / "Maps")
  }

  func write(_ bytes: [UInt8], _ path: String) throws { try Files.write(bytes, to: root / path, durably: false) }
  func write(_ text: String, _ path: String) throws { try write(Array(text.utf8), path) }
  func write(_ page: PageDraft, _ path: String) throws { try write(PDFDraft(page).bytes, path) }
  func read(_ path: String) throws -> [UInt8] { try Files.read(root / path) }
  func text(_ path: String) throws -> String { String(utf8: try read(path)) }
  func exists(_ path: String) -> Bool { Files.exists(root / path) }
  func remove(_ path: String) { Files.remove(root / path) }
  func move(_ path: String, _ target: String) throws { try Files.move(root / path, to: root / target) }
  func binder(_ path: String = "Maps") throws -> Binder { try Binder(path: root / path, cacheFolder: root / "cache") }

  /// Hashes by path.
  func contents(_ folder: String, _ kind: String? = nil) throws -> [String: String] {
    let paths = try Files.walk(root / folder).map(\.path).filter { kind == nil || $0.fileExtension == kind }
    return Dictionary(uniqueKeysWithValues: try paths.map { ($0, try SHA256.hex(ofFile: root / folder / $0)) })
  }

  /// Arguments for `env` that run a program here.
  func command(_ program: String, _ words: [String]) -> [String] {
    [
      "-u", "BOLT_BINDER", "-C", root, "BOLT_CACHE=\(root)/cache", "BOLT_AUTHOR=tester",
      "RCLONE_CONFIG=\(root)/rclone.conf", "XDG_STATE_HOME=\(root)/state", "TZ=UTC",
    ] + environment + [program] + words
  }

  @discardableResult func run(_ program: String, _ words: [String]) throws -> Run {
    let outcome = try ChildProcess.run("env", command(program, words), seconds: 600)
    guard case .exited(let status) = outcome.ending else {
      throw BoltError(program, "it died: \(outcome.ending) \(outcome.errors)")
    }
    return Run(status: status, output: String(utf8: outcome.output), errors: outcome.errors)
  }

  @discardableResult func bolt(_ words: String...) throws -> Run { try run(Self.program, words) }

  /// A shell line in which `bolt` is the one under test.
  @discardableResult func shell(_ line: String) throws -> Run {
    try run("bash", ["-c", "PATH=\"$0:$PATH\"; " + line, Self.program.folder])
  }

  /// Starts a program, and returns it with the first line of its output that holds `sign`.
  func start(_ program: String, _ words: [String], until sign: String) throws -> (process: ChildProcess, line: String) {
    let log = root / "log-\(String.randomID())"
    let file = try Descriptor.locking(log)
    let process = try ChildProcess("env", command(program, words), output: file, errors: file)
    var line: String?
    try eventually("\(program) starts") {
      line = String(utf8: try Files.read(log)).lines.dropLast().first { $0.has(sign) }
      return line != nil
    }
    return (process, line ?? "")
  }
}

/// Waits for something that another process does. The limit only keeps a failure from hanging.
func eventually(_ what: String, _ condition: () throws -> Bool) throws {
  let deadline = Clock.uptime + (Environment["BOLT_TEST_PATIENCE"].flatMap(Double.init) ?? 90)
  while try !condition() {
    guard Clock.uptime < deadline else { throw BoltError("never happened", what) }
    Clock.sleep(seconds: 0.05)
  }
}

extension SampleBook {
  /// Two rows of three cells.
  static var small: SampleBook {
    SampleBook().with { ($0.rows, $0.columns, $0.gaps, $0.hasPlates) = (["A", "B"], 3, [], false) }
  }

  func with(_ change: (inout SampleBook) -> Void) -> SampleBook {
    var book = self
    change(&book)
    return book
  }

  /// The overview with some of its links opening other files.
  func overview(redirecting targets: [String: String]) -> PageDraft {
    var page = page("grid")
    page.annotations = zip(cells, page.annotations).map { cell, link in
      targets[cell.name].map { link.replacing("(\(cell.name).pdf)", with: "(\($0))") } ?? link
    }
    return page
  }
}

func page(_ draw: (inout PageDraft) -> Void) -> PageDraft {
  var page = PageDraft()
  draw(&page)
  return page
}

extension Binder {
  /// "rule sheet" for each error and warning.
  func faults() throws -> [String] {
    try validate().filter { $0.severity != .info }.map { "\($0.rule) \($0.sheet ?? "-")" }.sorted()
  }
}

extension [JSON] {
  subscript(key: String) -> [String] { map { $0[key].plainText } }
}

extension Binder {
  /// Answers any number of queries from one load.
  func finder(_ options: SearchOptions = SearchOptions(), addresses: AddressFile? = nil) throws -> (String) throws ->
    SearchResult
  {
    let lookup = try lookup(addresses: addresses)
    return { try lookup.search($0, options: options) }
  }
}
