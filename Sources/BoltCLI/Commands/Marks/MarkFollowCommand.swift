import BoltBase
import BoltKit
import BoltMarks
import BoltSystem

extension Command {
  static let markFollow = Command(
    name: "mark follow", arguments: "ID [BINDER]", summary: "Wait until a water source changes band",
    details:
      "It prints the new reading and exits, so that a script can pass that on. Readings come from `bolt feed`, `serve --feeds`, a sync or a crew.",
    examples: ["bolt mark follow 14211720 Maps"], options: [.json]
  ) { call in
    let (binder, first) = try call.binderAndMark()
    func bands(_ placed: PlacedMark) -> [String] { placed.readings.compactMap(\.band?.name) }
    guard !first.kind.scales.isEmpty else {
      throw BoltError(first.title, "its kind has no bands", "Give them in bolt.ini, as bands.FIELD under [kind NAME].")
    }
    Console.warn("Following \(first.title), which is \(bands(first).listed().nonEmpty ?? "in no band").")
    var latest = first
    while bands(latest) == bands(first) {
      Clock.sleep(seconds: 1)
      latest = try binder.marks().mark(named: first.mark.id)
    }
    if call.has("json") {
      try Console.print(json: ChangedMarkOutput(latest))
    } else {
      Console.print("\(latest.title): \(latest.summary(inFeet: binder.settings.usesFeet))")
    }
    return .success
  }
}
