import BoltBase
import BoltJobs
import BoltKit
import BoltLayout
import BoltMarks
import BoltSamples
import BoltStore
import BoltSystem
import TestSupport
import Testing

/// Three devices update, publish, sync and edit in a seeded order, and are killed while they do.
struct RandomRoutineTests {
  private let devices = ["Maps", "one", "two"]

  /// An edition is known by the year in its margins.
  private func year(on device: String, in space: Workspace) throws -> Int {
    let edition = try space.binder(device).load(.sheets)
    let years = try edition.series.sheets.map { sheet in
      try edition.content(of: sheet, page: 1).labels.flatMap(\.text.words).compactMap { Int($0) }.first {
        $0 > 2020 && $0 < 2200
      }
    }
    #expect(years.count == 5, "\(device) mixes editions: \(years)")
    #expect(years.distinct.count == 1, "\(device) mixes editions: \(years)")
    return try #require(years[0])
  }

  @Test(arguments: Environment["BOLT_LONG_TESTS"] == nil ? [1, 2] : Array(1...20))
  func noMarkIsLostAndNoEditionGoesBackward(seed: Int) throws {
    let fleet = try Fleet(.folder)
    let space = fleet.space
    var random = Seeded(seed)
    let shared = try space.addMark("--kind hazard --sheet A1 --at 99,99 --text Propane")
    for device in devices { try fleet.sync(device) }
    try space.shell("cp -r \(Fleet.folder) stick")
    var (years, latest) = (devices.map { _ in 2026 }, 2026)
    var written = devices.map { _ in [String]() }
    var spans: [String: Double] = [:]

    for step in 0..<60 {
      let index = random.pick(Array(devices.indices))
      let device = devices[index]
      let text = "step \(step)"
      let words = random.pick([
        ["update", "Export"], ["update", "--publish", "--remote", fleet.remote, "Export"], ["publish", fleet.remote],
        ["sync", fleet.remote], ["sync", fleet.remote], ["sync", fleet.remote], ["sync", "stick"],
        ["mark", "add", "--sheet", "A1", "--at", "9,9", "--text", text], ["mark", "edit", shared, "--text", text],
      ])
      if words[0] == "update" {
        latest += 1
        try fleet.book.with { ($0.year, $0.hasLinks) = (latest, false) }.write(to: space.root / "Export")
      }
      let (start, isKilled, share) = (Clock.uptime, random.pick([true, false, false]), random.number(0...1.1))
      let run = try ChildProcess("env", space.command(Workspace.program, words + [device]))
      if isKilled, let span = spans[words[0] + words[1]] {
        Clock.sleep(seconds: share * span)
        run.stop()
      }
      if run.wait() == .exited(0) {
        spans[words[0] + words[1]] = Clock.uptime - start
        if words[0] == "mark" { written[index].append(text) }
      }
      let now = try year(on: device, in: space)
      #expect(now >= years[index], "step \(step): \(words) took \(device) from \(years[index]) back to \(now)")
      years[index] = now
      if step == 30 { try space.shell("cp -r \(Fleet.folder)/. stick") }
    }

    // Where two have each made an edition, only a person can choose.
    let newest = try #require(years.max())
    #expect(try space.bolt("publish", "--force", fleet.remote, devices[years.firstIndex(of: newest) ?? 0]).status == 0)
    for device in devices + devices { #expect(try space.bolt("sync", "--force", fleet.remote, device).status == 0) }
    for device in devices {
      #expect(try year(on: device, in: space) == newest)
      let book = try space.binder(device).marks()
      let texts = try book.marks().flatMap { try book.log.history(of: $0.mark.id) }.flatMap(\.values).compactMap(
        \.words)
      #expect(written.joined().filter { !texts.contains($0) } == [])
      #expect(try book.mark(named: shared).mark == space.binder().marks().mark(named: shared).mark)
    }
  }
}
