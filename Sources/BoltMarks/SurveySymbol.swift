import BoltBase

/// One sign of a survey's legend, and what it stands for.
package struct SurveySymbol: Equatable {
  package let sign: String
  package let name: String

  /// Those to choose from. They differ in shape, so that color is never needed to tell them apart.
  package static let signs = shapes + figures.map { $0.sign }
  package static let shapes = "● ■ ▲ ▼ ◆ ★ ✚ ✕ ○ □ △ ◇ ♥ ♣ ♠ ♪ ≈ ∞ → ↔ ! ? # %".words
  package static let figures = zip(
    "🧍 🪑 🚶 🗣 🤸 🛌 🏃 🚴".words,
    ["Standing", "Sitting", "Walking", "Talking", "Playing", "Lying down", "Running", "Cycling"]
  ).map { SurveySymbol(sign: $0, name: $1) }
  /// Legends that are ready to use.
  package static let sets = [
    (id: "activities", name: "What people do", symbols: Array(figures.prefix(6))),
    (id: "movement", name: "How people pass", symbols: [figures[2], figures[6], figures[7]]),
  ]
  private static let colors = [0xC62828, 0x1565C0, 0x2E7D32, 0x6A1B9A, 0xBF360C, 0x00695C, 0xAD1457, 0x37474F]

  package init(sign: String, name: String) {
    self.sign = sign
    self.name = name
  }

  package init?(of observation: Mark) {
    guard let sign = observation[field: MarkField.symbol]?.first else { return nil }
    self.init(sign: String(sign), name: observation.text)
  }

  package var color: Int { Self.colors[(Self.signs.firstIndex(of: sign) ?? 0) % Self.colors.count] }
}

extension Mark {
  /// It shows with its survey, and nowhere else.
  package var isSurveyEntry: Bool {
    kind == MarkKind.observation && (self[field: MarkField.round] ?? self[field: MarkField.pictureX]) != nil
  }
}
