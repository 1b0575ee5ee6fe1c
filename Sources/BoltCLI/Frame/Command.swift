import BoltBase

struct Command: Sendable {
  /// One word, or two for `mark add`.
  let name: String
  /// As the usage line shows them.
  let arguments: String
  let summary: String
  var details = ""
  let examples: [String]
  var options: [Option] = []
  let run: @Sendable (Invocation) throws -> ExitStatus

  var firstWord: String { name.words[0] }
  var lastWord: String { name.words.last ?? name }
  var allOptions: [Option] { options + [.help] }
  var usage: String {
    ["bolt", name, options.isEmpty ? "" : "[OPTIONS]", arguments].filter { !$0.isEmpty }.joined(separator: " ")
  }
}
