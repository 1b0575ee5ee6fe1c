import BoltCore
import BoltModel

extension Rule {
  static let unreadable = Rule(
    name: "unreadable", severity: .error, summary: "A file is empty, cut short, not a PDF, or needs a password"
  ) { binder in
    binder.counted.map { binder.sheets[$0] }.compactMap { sheet in
      sheet.facts.unreadable.map {
        Finding("cannot be read: \($0.cause)", fix: $0.remedy.isEmpty ? "Copy or export it again." : $0.remedy).on(
          sheet)
      }
    }
  }
}
