import BoltBase

/// How often something is to be done.
package struct Period: Sendable, Packable {
  package var words = ""
  package var days = 0

  private static let daysInUnit = ["day": 1, "week": 7, "month": 30.5, "year": 365.25]
  private static let adverbs = [
    "daily": "day", "weekly": "week", "monthly": "month", "yearly": "year", "annually": "year",
  ]

  package init() {}

  /// "5 years", "month" or "monthly".
  package init?(_ text: String) {
    let parts = text.lowercased().words
    guard (1...2).contains(parts.count), let count = parts.count == 1 ? 1 : Int(parts[0]), (1...9999).contains(count),
      let word = parts.last,
      case let unit = Self.adverbs[word] ?? (word.hasSuffix("s") ? String(word.dropLast()) : word),
      let length = Self.daysInUnit[unit]
    else { return nil }
    words = count == 1 ? unit : count.counted(unit)
    days = (Double(count) * length).rounded(.down).whole
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&words, &days) }
}

/// When a form was last filled in for a mark, and when it is due again.
package struct Schedule {
  /// Nil if it never was.
  package let last: Timestamp?
  package let period: Period
  private let now: Timestamp

  /// It comes on a round for this last share of its period.
  private static let notice = 0.1

  /// Nil for a form that is not filled in regularly.
  package init?(of form: Form, for mark: Mark, at now: Timestamp) {
    let own = form.checks.isEmpty ? nil : mark[field: MarkField.checkEvery].flatMap { Period($0) }
    guard let period = own ?? form.period else { return nil }
    let stated = form.dateField.flatMap { mark[field: $0] }.flatMap { Timestamp($0) }
    let times = mark.records.filter { $0.form == form.id }.map { $0.time } + [stated].compactMap { $0 }
    // A date that is yet to come is a slip, and no proof.
    last = times.filter { $0.seconds <= now.seconds + Timestamp.day }.max()
    self.period = period
    self.now = now
  }

  package var next: Timestamp? { last.map { Timestamp(seconds: $0.seconds + Int64(period.days) * Timestamp.day) } }
  package var isInTime: Bool { next.map { now.localDay <= $0.localDay } ?? false }

  package var isDue: Bool {
    next.map { Double($0.seconds - now.seconds) <= Double(period.days) * Double(Timestamp.day) * Self.notice } ?? true
  }

  package var inWords: String {
    guard let next else { return "due: none on record" }
    return (isInTime ? "due " : "OVERDUE since ") + next.localDay
  }
}
