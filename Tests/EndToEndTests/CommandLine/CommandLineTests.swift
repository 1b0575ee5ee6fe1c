import Testing

@testable import BoltBase
@testable import BoltCLI
@testable import BoltLayout
@testable import BoltSamples
@testable import BoltSystem

struct CommandLineTests {
  @Test(arguments: [
    ("serach 12", "Did you mean search?"), ("render --dpi Maps", "must be a number"),
    ("render --dpi 0 Maps", "from 1 to"), ("list Nowhere", "no such folder"), ("search 12 ./Nowhere", "no such folder"),
    ("labels --sheet A11 Maps", "Did you mean A1?"),
    ("list --json --csv Maps", "cannot go together"), ("render --out Maps/A1.pdf Maps", "cannot create"),
    ("mark add --sheet A1 --at 9999,1 --text x Maps", "lies off A1"), ("list Maps >/dev/full", "no space"),
    ("book --out Maps/book.pdf Maps", "lies in a binder"),
    ("streets --out Maps/A2.pdf Maps/A1.pdf", "lies in a binder"),
    ("mark add --sheet A1 --kind alert --field until=7/4/2026 Maps", "not a time"),
  ])
  func troubleIsExplainedAndExitsTwo(line: String, message: String) throws {
    let run = try Workspace(.small).shell("bolt " + line)
    #expect(run.status == 2, "\(run.errors)")
    #expect(run.errors.has(message), "\(run.errors)")
    #expect(run.output.isEmpty, "\(run.errors)")
  }

  @Test func flagsAndTheBinderMayStandWhereTheyLike() throws {
    let space = try Workspace(.small)
    let plain = try space.bolt("search", "110 Alder St", "--limit", "1", "Maps").output
    for line in [
      "bolt --limit=01 search 110 Alder St Maps", "BOLT_BINDER=Maps bolt search 110 Alder --limit 1 St",
      "cd Maps; bolt search --limit 1 -- 110 Alder St",
    ] { #expect(try space.shell(line).output == plain) }
    #expect(
      try space.shell("printf '110 Alder\\fSt\\r\\n\\r\\n1\\r\\n' | bolt search --batch - --json Maps").output.lines
        .count
        == 4)
  }

  @Test func pipesAreQuietAndTerminalsGetProgressAndColor() throws {
    let space = try Workspace(SampleBook())
    #expect(
      try space.shell(
        "bolt labels --csv Maps | head -1; (trap '' PIPE; bolt labels --csv Maps | true); bolt render --dpi 20 Maps"
      ).errors == "")
    func onTerminal(_ line: String) throws -> String {
      try space.shell("TERM=xterm script -qec '\(line)' /dev/null").output
    }
    #expect(try onTerminal("bolt render --dpi 500 Maps").has(" s left"))
    #expect(try onTerminal("NO_COLOR= bolt validate Maps").has("\u{1B}[32m"))
    #expect(try !onTerminal("NO_COLOR=1 bolt validate Maps").has("\u{1B}[32m"))
  }

  @Test func theLargeLibrariesAreLeftToTheWorker() throws {
    let loaded = try Workspace().run("ldd", [Workspace.program]).output
    #expect(loaded.has("sqlite"))
    #expect("poppler qpdf tesseract libproj".words.filter(loaded.has) == [])
  }

  @Test func theManPageAndCompletionsWork() throws {
    let space = try Workspace()
    let man = try space.shell("bolt manual man | groff -man -ww -Tascii")
    #expect(man.errors == "")
    #expect(man.output.has("Resolution"))
    #expect(
      try space.shell(". <(bolt manual bash); COMP_WORDS=(bolt mark add --hea); COMP_CWORD=3; _bolt; echo $COMPREPLY")
        .output == "--heading\n")
    #expect(
      try space.shell("bolt manual fish > bolt.fish; fish -c 'source bolt.fish; complete -C \"bolt mark add --hea\"'")
        .output.hasPrefix("--heading"))
    #expect(try space.shell("bolt manual zsh | zsh -n").status == 0)
  }
}

struct DocumentTests {
  private func document(_ path: String) throws -> String { String(utf8: try Files.read(Workspace.project / path)) }

  @Test func theManualListsTheCodesCommandsRulesAndLimits() throws {
    #expect(
      try document("Spec/Reference/Commands.md")
        == Manuals(commands: Command.all, version: Command.version).markdown().map { $0 + "\n" }.joined(),
      "Run `make generated`.")
    #expect(
      try document("Spec/Reference/Rules.md").lines.filter { $0.hasPrefix("| `") }
        .map { $0.parts("|").prefix(2).map(\.trimmed) }
        == Rule.all.map { ["`\($0.name)`", $0.severity.rawValue] })
    for limit in Limits.settings {
      #expect(try document("Spec/Reference/Settings.md").has("| `\(limit.key)` | \(Limits()[keyPath: limit.value]) |"))
    }
    for page in try Files.walk(Workspace.project / "Spec").map(\.path) where page.fileExtension == "md" {
      #expect(try document("README.md").has("(Spec/\(page))"))
    }
  }

  @Test func theSamplesAreWhatTheGeneratorMakes() throws {
    let files = sampleFiles()
    #expect(files.values.map(\.count).reduce(0, +) < 2_000_000)
    for (path, bytes) in files {
      #expect(
        try SHA256.hex(ofFile: Workspace.project / "SamplePDFs" / path) == SHA256.hex(of: bytes),
        "Run `make generated`.")
    }
    // Other versions of the fonts give other bytes.
    let space = try Workspace()
    let made = Workspace.project / "SamplePDFs/Maps"
    try space.shell(
      "cd '\(made.folder)'; bolt make --addresses addresses.csv --centerlines centerlines.csv --out \"$OLDPWD/Maps\"")
    for table in ["addresses.csv", "centerlines.csv"] {
      #expect(try space.read("Maps" / table) == Files.read(made / table), "Run `make generated`.")
    }
  }

  @Test func theReadmesExamplesPrintWhatItShows() throws {
    let space = try Workspace()
    let examples = try (document("README.md") + document("Spec/Reference/Search.md"))
      .split(separator: "```console\n").dropFirst().flatMap {
        $0.split(separator: "```")[0].split(separator: "$ ")
      }
    for (path, bytes) in sampleFiles() { try space.write(bytes, "SamplePDFs" / path) }
    try space.shell("cp -r '\(Workspace.project)/SamplePDFs/Maps' SamplePDFs; cp -r SamplePDFs/Atlas Maps")
    #expect(examples.count >= 3)
    for example in examples.map({ String($0).lines }) {
      #expect(
        try space.shell(example[0] + " 2>&1").output.trimmed == example.dropFirst().joined(separator: "\n").trimmed)
    }
  }
}
