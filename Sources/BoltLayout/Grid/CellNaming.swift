import BoltBase

/// What bolt.ini says of the grid. Whatever is nil is inferred.
package struct GridSettings: Sendable, Equatable {
  package var overview: String?
  package var lettersAreColumns: Bool?
  package var doubleLetters: CellNaming.DoubleLetters?
  package var padding: Int?
  package var separator: String?
  package var skipped: String?

  package init() {}
}

/// How a book turns names into places, and back.
package struct CellNaming: Sendable, Equatable {
  package enum DoubleLetters: Sendable, CaseIterable {
    /// AA lies just before A, and BB or AB before that.
    case before
    /// AA comes first of all, and A follows the last double.
    case first
    /// AA follows Z.
    case after
  }

  var form = CellName.Form()
  /// The fewest digits that a number is written with.
  var padding = 1
  var lettersAreColumns = false
  var lettersRunBackward = false
  var numbersRunBackward = false
  var doubleLetters = DoubleLetters.before
  /// The letters that the book leaves out.
  package var skipped = ""
  /// The double letters that the book uses.
  var doubles: [String] = []

  package init() {}

  /// Nil for a name with a skipped letter.
  func places(of names: [CellName]) -> [GridPlace?] {
    let sequence = letterSequence
    let orders = Dictionary(zip(sequence.names, (-sequence.origin)...)) { first, _ in first }
    return names.map { name in
      orders[name.letters].map { place(letterOrder: $0, number: name.number) }
    }
  }

  package func name(of place: GridPlace) -> String? {
    let sequence = letterSequence
    let index = letterOrder(of: place) + sequence.origin
    let number = number(of: place)
    guard sequence.names.indices.contains(index), number >= 0 else { return nil }
    return name(letters: sequence.names[index], number: number)
  }

  package func name(letters: String, number: Int) -> String {
    let digits = String(number).leftPadded(to: padding, with: "0")
    let parts = form.numberFirst ? [digits, letters] : [letters, digits]
    return form.prefix + parts.joined(separator: form.separator)
  }

  /// Whether a name is written the way this book writes its cells.
  package func accepts(_ name: CellName) -> Bool {
    let isPaddedAlike = name.digits == max(padding, String(name.number).count)
    let hasSkippedLetter = name.letters.contains(where: skipped.contains)
    return name.form == form && isPaddedAlike && !hasSkippedLetter
  }

  /// How many letters after A a place's own comes.
  func letterOrder(of place: GridPlace) -> Int {
    let position = lettersAreColumns ? place.column : place.row
    return lettersRunBackward ? -position : position
  }

  private func number(of place: GridPlace) -> Int {
    let position = lettersAreColumns ? place.row : place.column
    return numbersRunBackward ? -position : position
  }

  private func place(letterOrder: Int, number: Int) -> GridPlace {
    let byLetter = lettersRunBackward ? -letterOrder : letterOrder
    let byNumber = numbersRunBackward ? -number : number
    return lettersAreColumns ? GridPlace(column: byLetter, row: byNumber) : GridPlace(column: byNumber, row: byLetter)
  }

  /// Every row (or column) name in order, with the position of A among them.
  private var letterSequence: (names: [String], origin: Int) {
    let singles = "ABCDEFGHIJKLMNOPQRSTUVWXYZ".filter { !skipped.contains($0) }.map(String.init)
    let doubles = doubleSequence(of: singles)
    switch doubleLetters {
    case .before: return (doubles.reversed() + singles, doubles.count)
    case .first: return (doubles + singles, doubles.count)
    case .after: return (singles + doubles, 0)
    }
  }

  /// AA, BB, CC or AA, AB, AC, up to the last that the book uses.
  private func doubleSequence(of singles: [String]) -> [String] {
    let repeatsLetters = doubles.count > 1 && doubles.allSatisfy { $0.first == $0.last }
    let all = repeatsLetters ? singles.map { $0 + $0 } : singles.flatMap { first in singles.map { first + $0 } }
    guard let last = doubles.compactMap({ all.firstIndex(of: $0) }).max() else { return [] }
    return Array(all[...last])
  }
}
