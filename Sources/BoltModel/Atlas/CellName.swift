import BoltCore

/// A name that gives a place in a grid, in any of the ways books write one: `K5`, `K-05`, `5K`, `Book_K5`.
package struct CellName: Sendable, Equatable {
  /// How a name is written, apart from which cell it names.
  package struct Form: Hashable, Sendable {
    package var prefix = "", separator = "", numberFirst = false
    package init() {}
  }

  package var letters: String, number: Int, digits: Int
  package var form = Form()

  package init?(_ name: String) {
    var rest = Array(name.utf8)[...]
    func take(_ belongs: (UInt8) -> Bool) -> String {
      let taken = rest.reversed().prefix(while: belongs).count
      defer { rest.removeLast(taken) }
      return String(utf8: rest.suffix(taken))
    }
    func isSeparator(_ byte: UInt8) -> Bool { byte == "-" || byte == "_" || byte == " " || byte == "." }
    form.numberFirst = rest.last?.isLetter == true
    let last = form.numberFirst ? take(\.isLetter) : take(\.isDigit)
    form.separator = take(isSeparator)
    let first = form.numberFirst ? take(\.isDigit) : take(\.isLetter)
    let (letters, digits) = form.numberFirst ? (last, first) : (first, last)
    guard (1...2).contains(letters.count), (1...4).contains(digits.count), form.separator.count <= 1,
      rest.last.map(isSeparator) != false, let number = Int(digits)
    else { return nil }
    form.prefix = String(utf8: rest)
    (self.letters, self.number, self.digits) = (letters.uppercased(), number, digits.count)
  }

  package var isPadded: Bool { digits > String(number).count }
}

/// A cell's column and row, counted right and down from an arbitrary origin.
package struct GridPlace: Hashable, Sendable {
  package var column: Int, row: Int

  package init(column: Int, row: Int) { (self.column, self.row) = (column, row) }
  package func moved(_ columns: Int, _ rows: Int) -> GridPlace { GridPlace(column: column + columns, row: row + rows) }
  func steps(to other: GridPlace) -> Int { max(abs(column - other.column), abs(row - other.row)) }
}

/// What bolt.ini says of the grid. Whatever is nil is inferred.
package struct GridSettings: Sendable, Equatable {
  package var overview: String?
  package var lettersAreColumns: Bool?
  package var doubleLetters: Scheme.DoubleLetters?
  package var padding: Int?, separator: String?, skipped: String?

  package init() {}
}

/// How a book turns names into places, and back.
package struct Scheme: Sendable, Equatable {
  package enum DoubleLetters: Sendable, CaseIterable {
    /// AA lies just before A, and BB or AB before that.
    case before
    /// AA comes first of all, and A follows the last double.
    case first
    /// AA follows Z.
    case after
  }

  package var form = CellName.Form(), padding = 1
  package var lettersAreColumns = false, lettersRunBackward = false, numbersRunBackward = false
  package var doubleLetters = DoubleLetters.before
  package var skipped = ""
  /// The double letters that the book uses.
  var doubles: [String] = []

  package init() {}

  /// Every row (or column) name in order, with the position of A among them.
  private var letterSequence: (names: [String], origin: Int) {
    let singles = "ABCDEFGHIJKLMNOPQRSTUVWXYZ".filter { !skipped.contains($0) }.map(String.init)
    let repeats = doubles.allSatisfy { $0.first == $0.last } && doubles.count > 1
    let all = repeats ? singles.map { $0 + $0 } : singles.flatMap { first in singles.map { first + $0 } }
    let used = all.prefix((doubles.compactMap { all.firstIndex(of: $0) }.max() ?? -1) + 1)
    switch doubleLetters {
    case .before: return (used.reversed() + singles, used.count)
    case .first: return (used + singles, used.count)
    case .after: return (singles + used, 0)
    }
  }

  /// Nil for a name with a skipped letter.
  package func places(of names: [CellName]) -> [GridPlace?] {
    let (sequence, origin) = letterSequence
    let ordinals = Dictionary(zip(sequence, (-origin)...)) { first, _ in first }
    return names.map { name in
      ordinals[name.letters].map { ordinal in
        let letter = lettersRunBackward ? -ordinal : ordinal
        let number = numbersRunBackward ? -name.number : name.number
        return lettersAreColumns ? GridPlace(column: letter, row: number) : GridPlace(column: number, row: letter)
      }
    }
  }

  func letterOrder(of place: GridPlace) -> Int {
    (lettersAreColumns ? place.column : place.row) * (lettersRunBackward ? -1 : 1)
  }

  package func name(of place: GridPlace) -> String? {
    let (sequence, origin) = letterSequence
    let index = letterOrder(of: place) + origin
    let number = (lettersAreColumns ? place.row : place.column) * (numbersRunBackward ? -1 : 1)
    return sequence.indices.contains(index) && number >= 0 ? name(letters: sequence[index], number: number) : nil
  }

  package func name(letters: String, number: Int) -> String {
    let digits = String(number).leftPadded(to: padding, with: "0")
    return form.prefix + (form.numberFirst ? digits + form.separator + letters : letters + form.separator + digits)
  }

  /// Whether a name is written the way this book writes its cells.
  package func accepts(_ name: CellName) -> Bool {
    name.form == form && name.digits == max(padding, String(name.number).count)
      && !name.letters.contains(where: skipped.contains)
  }
}
