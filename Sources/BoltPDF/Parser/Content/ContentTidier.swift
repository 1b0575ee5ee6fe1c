import BoltBase

/// Rewrites a content stream so that poppler draws all of it, and sooner.
///
/// Poppler abandons a page at an extra `Q`, a missing operand or an empty dash, where other viewers carry on, so
/// those are dropped. GIS exports are mostly saved states that draw nothing and halos of curves smaller than a
/// pixel, so the first go and the second become a few lines. White on blank paper goes too. Inline images become
/// ordinary ones.
/// A stream that readers might understand in different ways is left exactly as it is.
package struct ContentTidier {
  package struct Result {
    var bytes: [UInt8] = []
    /// False if `bytes` are the stream as it came.
    var isTidied = true
    /// False if the reading stopped before the end, so that the lists below may lack something.
    var isReadToEnd = true
    var names = Set<Resources.Name>()
    var graphicsStates = Set<String>()
    /// By the names under which `bytes` draw them.
    var inlineImages: [(name: String, image: PDFObject)] = []
    /// Operations that were dropped or mended.
    var repairs = 0
    /// Why part of the drawing is lost.
    var damage: String?
  }

  private struct SavedState {
    let pen: Pen
    let outputLength: Int
    /// Nil if a path was under way, which outlasts the saved state.
    let marks: Int?
  }

  /// A drawing is garbled from this many unknown operators on, unless it has `marksExcusingAnUnknown` for each.
  private static let fewestGarbledOperators = 20
  private static let marksExcusingAnUnknown = 20
  /// So many zero bytes in a row are damage, not white space.
  private static let shortestOverwrittenRun = 64

  private let tolerance: Double
  private let resources: Resources
  private let document: PDFDocument

  private var result = Result()
  private var pen = Pen()
  private var saved: [SavedState] = []
  /// Operations so far that draw or have to be kept. A saved state in which this does not rise is dropped.
  private var marks = 0
  private var unknownOperators = 0
  private var isInText = false
  /// The stream is drawn on white, and has drawn nothing so far.
  private var isPaperBlank = false

  private var path = PathFlattener()
  /// Where in the source the path that is held back starts.
  private var pathStart: Int?
  /// False once part of the current path has been written out, or it is to clip.
  private var isPathPlain = true
  private var hasCurrentPoint = false

  /// For a stream that has no resources.
  package static func tidy(_ content: [UInt8], tolerance: Double) -> Result {
    tidy(content, tolerance: tolerance, resources: Resources(), imagesIn: PDFDocument())
  }

  /// `tolerance` is how far a stroked curve may move, in the stream's own units. Zero leaves curves alone.
  static func tidy(
    _ content: [UInt8], tolerance: Double, resources: Resources, imagesIn document: PDFDocument, onWhite: Bool = false
  )
    -> Result
  {
    var tidier = ContentTidier(tolerance: tolerance, resources: resources, document: document)
    tidier.isPaperBlank = onWhite
    tidier.result.bytes.reserveCapacity(content.count / 2)
    content.withUnsafeBufferPointer { tidier.run($0) }
    if !tidier.result.isTidied { tidier.result.bytes = content }
    return tidier.result
  }

  private init(tolerance: Double, resources: Resources, document: PDFDocument) {
    self.tolerance = tolerance
    self.resources = resources
    self.document = document
  }

  private mutating func run(_ source: UnsafeBufferPointer<UInt8>) {
    var scanner = ContentScanner(source)
    while result.isReadToEnd, let word = scanner.next() {
      if !extendPath(word, scanner) { perform(word, &scanner) }
    }
    if scanner.hasMetIrregularity || !result.isReadToEnd { result.isTidied = false }
    if result.isReadToEnd { result.damage = damage(atEndOf: scanner) }
  }

  private func damage(atEndOf scanner: ContentScanner) -> String? {
    let hasManyUnknown = unknownOperators >= Self.fewestGarbledOperators
    if hasManyUnknown, unknownOperators * Self.marksExcusingAnUnknown > marks {
      return "part of the drawing is garbled"
    }
    if scanner.longestZeroRun >= Self.shortestOverwrittenRun { return "part of the drawing was overwritten with zeros" }
    if scanner.endedInsideString { return "the drawing stops inside a text string that never ends" }
    // Sloppy producers leave any one of these open at the end; a drawing that was cut leaves several.
    let isInPath = pathStart != nil || !isPathPlain
    let leftOpen = [!saved.isEmpty, isInText, isInPath, scanner.operandCount > 0]
    return leftOpen.count(where: \.self) > 1 ? "the drawing stops halfway" : nil
  }

  /// Path operators are held back until the operator that paints them shows what is to become of them.
  /// False if the operation is not one of those.
  @inline(__always) private mutating func extendPath(_ word: ContentOperator, _ scanner: ContentScanner) -> Bool {
    let n = scanner.numbers
    let count = scanner.operandCount
    guard scanner.hasOnlyNumbers else { return false }
    if word == "c", count == 6 {
      path.curve(Point(n[0], n[1]), Point(n[2], n[3]), Point(n[4], n[5]))
    } else if word == "l", count == 2 {
      path.line(Point(n[0], n[1]))
    } else if word == "m", count == 2 {
      path.move(Point(n[0], n[1]))
      hasCurrentPoint = true
    } else if word == "h", count == 0 {
      path.close()
    } else {
      return false
    }
    if pathStart == nil { pathStart = scanner.start }
    return true
  }

  private mutating func writeHeldPath(from start: Int, before word: ContentOperator, _ scanner: ContentScanner) {
    let allowed = tolerance / pen.longestStretch
    let isStroked = word == "S" || word == "s"
    let isWholeStroke = isStroked && isPathPlain
    if isWholeStroke, path.isWorthFlattening(within: allowed), pen.followsClosely(pathIsClosed: path.isClosed) {
      path.write(within: allowed, to: &result.bytes)
    } else {
      result.bytes.append(contentsOf: UnsafeBufferPointer(rebasing: scanner.source[start..<scanner.start]))
    }
    path.clear()
    pathStart = nil
    isPathPlain = false
  }

  private mutating func perform(_ word: ContentOperator, _ scanner: inout ContentScanner) {
    if let start = pathStart { writeHeldPath(from: start, before: word, scanner) }
    guard let signature = word.signature else { return skipUnknown(word) }
    guard scanner.operandCount >= signature.operands else {
      result.repairs += 1
      return
    }
    // Of too many operands, some readers take the first and poppler the last.
    if scanner.operandCount > signature.operands, word.hasTrackedOperands { result.isTidied = false }
    switch signature.effect {
    case .state, .mark: break
    case .path: isPathPlain = false
    case .endsPath, .paintsPath:
      isPathPlain = true
      hasCurrentPoint = false
    }
    if signature.effect == .paintsPath || signature.effect == .mark { marks += 1 }
    if isPaperBlank, isLostOnWhite(word, effect: signature.effect, scanner) {
      result.bytes += "\nn".utf8
      return
    }
    guard track(word, &scanner) else { return }
    result.bytes.append("\n")
    result.bytes.append(contentsOf: scanner.operation)
  }

  /// Follows the fill color for as long as the paper is blank. GIS exports paint it white once or twice over.
  private mutating func isLostOnWhite(
    _ word: ContentOperator, effect: ContentOperator.Effect, _ scanner: ContentScanner
  ) -> Bool {
    func hasOnes(_ count: Int) -> Bool {
      scanner.hasOnlyNumbers && scanner.operandCount == count && (0..<count).allSatisfy { scanner.numbers[$0] == 1 }
    }
    switch word {
    case "g", "rg", "k":
      (pen.fillsInRGB, pen.fillsWhite) = (word == "rg", word != "k" && hasOnes(word == "g" ? 1 : 3))
    case "cs":
      let space = resources.find(scanner.nameText, among: "ColorSpace").map { $0.name ?? "" } ?? scanner.nameText
      (pen.fillsInRGB, pen.fillsWhite) = (space == "DeviceRGB", false)
    case "sc", "scn": pen.fillsWhite = pen.fillsInRGB && hasOnes(3)
    case "f", "f*":
      isPaperBlank = pen.fillsWhite && pen.keepsColors
      return isPaperBlank
    default: isPaperBlank = effect != .paintsPath && effect != .mark
    }
    return false
  }

  /// Poppler passes over it too. But `ID` and `R` mean something to its parser, and a stray `EI` means a misread image.
  private mutating func skipUnknown(_ word: ContentOperator) {
    unknownOperators += 1
    result.repairs += 1
    if word == "ID" || word == "EI" || word == "R" { result.isTidied = false }
  }

  /// Follows the graphics state and the resources. False if the operation is not to be copied.
  private mutating func track(_ word: ContentOperator, _ scanner: inout ContentScanner) -> Bool {
    let n = scanner.numbers
    switch word {
    case "q": save()
    case "Q": return restore()
    case "cm" where scanner.hasOnlyNumbers: pen.transform(by: Transform(n[0], n[1], n[2], n[3], 0, 0))
    case "j": pen.hasRoundJoins = Self.isRoundStyle(scanner)
    case "J": pen.hasRoundCaps = Self.isRoundStyle(scanner)
    case "d": return setDashes(scanner)
    case "gs": applyGraphicsState(named: scanner.nameText)
    case "re" where scanner.hasOnlyNumbers: hasCurrentPoint = true
    // Poppler keeps such a clip for whichever path comes next.
    case "W", "W*": if !hasCurrentPoint { result.isTidied = false }
    // Esri attaches a dictionary of typesetting notes to every label. Only a layer's tag changes what is drawn.
    case "DP", "MP": return false
    case "BDC" where !scanner.nameText.hasPrefix("OC") && Self.isTagWithDictionary(scanner):
      result.bytes += "\n/Span BMC".utf8
      return false
    case "BT", "ET": isInText = word == "BT"
    case "Tf": note(.font, scanner)
    case "Do": note(.object, scanner)
    case "sh": note(.shading, scanner)
    case "scn", "SCN": if !scanner.name.isEmpty { note(.pattern, scanner) }
    case "BI":
      takeInlineImage(&scanner)
      return false
    default: break
    }
    return true
  }

  private mutating func applyGraphicsState(named name: String) {
    result.graphicsStates.insert(name)
    if let parameters = resources.find(name, among: "ExtGState") { pen.apply(parameters) }
  }

  private mutating func note(_ kind: Resources.Kind, _ scanner: ContentScanner) {
    result.names.insert(Resources.Name(kind: kind, text: scanner.nameText))
  }

  /// Poppler ignores a style that is not written as a whole number.
  private static func isRoundStyle(_ scanner: ContentScanner) -> Bool {
    scanner.hasOnlyNumbers && scanner.numbers[0] == Pen.roundStyle && !scanner.operation.contains(".")
  }

  private static func isTagWithDictionary(_ scanner: ContentScanner) -> Bool {
    let operands = scanner.operation.dropLast("BDC".utf8.count)
    let startsWithName = operands.first { $0 > " " } == "/"
    let endsWithDictionary = operands.reversed().drop { $0 <= " " }.starts(with: ">>".utf8)
    return startsWithName && endsWithDictionary
  }

  private mutating func save() {
    saved.append(SavedState(pen: pen, outputLength: result.bytes.count, marks: isPathPlain ? marks : nil))
  }

  /// Takes back all that was written since the state was saved, if it drew nothing. False if `Q` is not to be copied.
  private mutating func restore() -> Bool {
    guard let restored = saved.popLast() else {
      result.repairs += 1
      return false
    }
    pen = restored.pen
    let drewNothing = restored.marks == marks && isPathPlain
    guard drewNothing else { return true }
    result.bytes.removeLast(result.bytes.count - restored.outputLength)
    result.bytes.append("\n")
    return false
  }

  /// Writes a solid line in place of dashes that cannot be drawn, and then returns false.
  private mutating func setDashes(_ scanner: ContentScanner) -> Bool {
    let numbers = scanner.numbers
    // The lengths stand in an array, and the phase after it.
    let count = scanner.numberCount - scanner.bareNumberCount
    let isWellFormed = scanner.bareNumberCount == 1 && count < numbers.count
    pen.isSolid = isWellFormed && count == 0
    guard isWellFormed, count > 0 else { return true }
    let lengths = (0..<count).lazy.map { numbers[$0] }
    let isUndrawable = lengths.contains { $0 < 0 } || lengths.allSatisfy { $0 == 0 }
    guard isUndrawable else { return true }
    pen.isSolid = true
    result.bytes += "\n[] 0 d".utf8
    result.repairs += 1
    return false
  }

  private mutating func takeInlineImage(_ scanner: inout ContentScanner) {
    switch InlineImage(after: scanner, resources: resources, in: document) {
    case .whole(let image, let end):
      let name = "Bolt.Inline.\(image.id)"
      result.inlineImages.append((name, image))
      result.bytes += "\n/\(name) Do".utf8
      scanner.skip(to: end)
    case .cutShort:
      result.damage = "an image is cut short or corrupt"
      result.isReadToEnd = false
    case .unclear: result.isReadToEnd = false
    }
  }
}
