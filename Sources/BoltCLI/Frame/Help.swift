import BoltBase

enum Help {
  static let tagline = "Check, render and search a PDF grid-map binder"

  private static let lineWidth = 100

  static let conventions = [
    "BINDER is a folder of PDFs, or one PDF. It comes last, and defaults to $BOLT_BINDER and then the current folder. Options may stand anywhere.",
    "Exit status: 0 done, clean or found; 1 errors found, no match, differences, or a sheet that failed; 2 the job could not be done.",
  ]

  static func page(for command: Command) -> [String] {
    let width = (command.allOptions.map(\.spelling.count).max() ?? 0) + 4
    let options = command.allOptions.flatMap { option in
      wrap(option.help, width: lineWidth - width).enumerated().map {
        ($0 == 0 ? "  " + option.spelling : "").padded(to: width) + $1
      }
    }
    return ["Usage: " + command.usage, ""] + wrap(command.summary + ". " + command.details) + ["", "Options:"] + options
      + ["", command.examples.count > 1 ? "Examples:" : "Example:"] + command.examples.map { "  " + $0 }
  }

  static func wrap(_ text: String, width: Int = lineWidth) -> [String] {
    text.words.reduce(into: []) { lines, word in
      if let last = lines.last, last.count + 1 + word.count <= width {
        lines[lines.count - 1] += " " + word
      } else {
        lines.append(word)
      }
    }
  }
}
