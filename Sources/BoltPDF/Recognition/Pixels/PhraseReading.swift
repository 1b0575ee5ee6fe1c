import BoltBase

/// What a phrase says, as far as that is sure.
struct PhraseReading {
  let phrase: Phrase
  let baseline: Baseline
  /// Of its ink along the baseline, in pixels.
  let box: Rect
  var text: String
  var confidence: Double
  /// It reads as another number upside down.
  var isReversible = false
  /// Other ink lies so close before or after it that a letter may be caught in that.
  var mayLackStart = false, mayLackEnd = false

  init(_ text: String, of phrase: Phrase, along baseline: Baseline, confidence: Double) {
    (self.text, self.phrase, self.baseline, self.confidence) = (text, phrase, baseline, confidence)
    box = phrase.box(along: baseline)
  }

  var start: Point { baseline.point(along: box.x0, up: box.center.y) }
  var end: Point { baseline.point(along: box.x1, up: box.center.y) }
  var hasWord: Bool { text.count(where: \.isLetter) >= 2 }
  var hasDigit: Bool { text.contains(where: \.isNumber) }

  /// Along the baseline, in their order.
  var letterBoxes: [Rect] { phrase.letters.map { baseline.box(of: $0.hull) }.sorted { $0.x0 < $1.x0 } }

  /// Its tallest letters without their tails, in pixels.
  var capitalHeight: Double {
    let heights = letterBoxes.map(\.height).sorted()
    let softEdges = 1.0
    return max(1, heights[heights.count * 3 / 4] - softEdges)
  }

  /// Whether the ink has room for its characters, and for no more. Tesseract skips one now and then, or sees one twice.
  var fitsInk: Bool {
    let characters = text.filter { $0 != " " }
    let plain = characters.count { $0.isLetter || $0.isNumber }
    let advance = box.width / box.height / Double(characters.count)
    guard plain > 0, plain * 3 >= characters.count * 2, (0.3...1.25).contains(advance) else { return false }
    let letters = letterBoxes
    guard !hasWord else { return plain + 1 >= letters.count }
    // Digits that touch make one component, as wide as both.
    let pitch = box.width / (Double(plain) + 0.6 * Double(characters.count - plain))
    return (letters.count...letters.map { max(1, ($0.width / pitch + 0.4).whole) }.reduce(0, +)).contains(plain)
  }

  /// Tesseract often misses the space before a word of one letter. Where each letter is a component, the gaps tell.
  mutating func restoreSpaces() {
    let letters = letterBoxes
    guard text.count(where: { $0 != " " }) == letters.count, letters.count > 3 else { return }
    let gaps = zip(letters, letters.dropFirst()).map { ($1.x0 - $0.x1) / capitalHeight }
    let widest = (gaps.median ?? 0) + 0.22
    var spaced = ""
    var index = 0
    for character in text {
      let followsLetter = spaced.last?.isLetter == true
      if character.isUppercase, followsLetter, gaps[index - 1] > widest { spaced += " " }
      spaced.append(character)
      if character != " " { index += 1 }
    }
    text = spaced
  }
}
