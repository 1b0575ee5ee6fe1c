import Testing

@testable import BoltBase
@testable import BoltCLI

struct RequestTests {
  @Test func everyExampleParsesAndEveryFlagMeansOneThing() throws {
    for command in Command.all {
      #expect(!command.examples.isEmpty, "\(command.name)")
      for example in command.examples {
        guard case .run(_, let call) = try Request(Array(example.words.dropFirst())) else {
          Issue.record("\(example)")
          continue
        }
        #expect(call.name == command.name)
      }
    }
    for (name, options) in Dictionary(grouping: Command.all.flatMap(\.options), by: \.name) {
      #expect(Set(options.map { $0.value == nil }).count == 1, "\(name)")
    }
  }

  @Test(arguments: [
    ("serach 12", "Did you mean search?"), ("render --dip 9", "Did you mean --dpi?"),
    ("mark lsit", "Did you mean list?"),
  ])
  func aSlipGetsASuggestion(line: String, advice: String) {
    #expect(#expect(throws: BoltError.self) { try Request(line.words) }?.description.has(advice) == true)
  }

  @Test func helpGivesTheUsageTheOptionsAndAnExample() {
    let page = Help.page(for: .index).map(\.words).map { $0.joined(separator: " ") }
    #expect(page.contains { $0.has("bolt index") && $0.has("[BINDER]") })
    #expect(page.contains("--json Print one JSON object"))
    #expect(page.contains("bolt index Maps"))
  }
}
