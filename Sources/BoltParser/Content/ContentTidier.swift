import BoltCore

/// Rewrites a content stream so that poppler draws all of it, and sooner.
///
/// Poppler abandons a page at an extra `Q`, a missing operand or an empty dash, where other viewers carry on, so
/// those are dropped. GIS exports are mostly saved states that draw nothing and halos of curves smaller than a
/// pixel, so the first go and the second become a few lines. Inline images become ordinary ones.
/// A stream that readers might understand in different ways is left exactly as it is.
package struct ContentTidier {
  package struct Result {
    var bytes: [UInt8] = []
    /// False if `bytes` are the stream as it came.
    var isTidied = true
    /// False if the reading stopped before the end, so that the lists below may lack something.
    var isReadToEnd = true
    var names = Set<Resources.Name>(), graphicsStates = Set<String>()
    /// By the names under which `bytes` draw them.
    var inlineImages: [(name: String, image: PDFObject)] = []
    /// Operations that were dropped or mended.
    var repairs = 0
    /// Why part of the drawing is lost.
    var damage: String?
  }

  private struct SavedState {
    let pen: Pen, outputLength: Int
    /// Nil if a path was under way, which outlasts the saved state.
    let marks: Int?
  }

  private var result = Result(), pen = Pen(), saved: [SavedState] = []
  private var marks = 0, unknown = 0, isInText = false
  private var path = PathFlattener(), pathStart: Int?
  /// False once part of the current path has been written out, or it is to clip.
  private var isPathPlain = true, hasCurrentPoint = false
  private let tolerance: Double, resources: Resources, document: PDFDocument

  /// For a stream that has no resources.
  package static func tidy(_ content: [UInt8], tolerance: Double) -> Result {
    tidy(content, tolerance: tolerance, resources: Resources(), imagesIn: PDFDocument())
  }

  /// `tolerance` is how far a stroked curve may move, in the stream's own units. Zero leaves curves alone.
  static func tidy(_ content: [UInt8], tolerance: Double, resources: Resources, imagesIn document: PDFDocument)
    -> Result
  {
    var tidier = ContentTidier(tolerance: tolerance, resources: resources, document: document)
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
    if unknown >= 20, unknown * 20 > marks { return "part of the drawing is garbled" }
    if scanner.longestZeroRun >= 64 { return "part of the drawing was overwritten with zeros" }
    if scanner.endedInsideString { return "the drawing stops inside a text string that never ends" }
    // Sloppy producers leave any one of these open at the end; a drawing that was cut leaves several.
    let leftOpen = [!saved.isEmpty, isInText, pathStart != nil || !isPathPlain, scanner.operandCount > 0]
    return leftOpen.count(where: \.self) > 1 ? "the drawing stops halfway" : nil
  }

  /// Path operators are held back until the operator that paints them shows what is to become of them.
  @inline(__always) private mutating func extendPath(_ word: ContentScanner.Operator, _ scanner: ContentScanner) -> Bool
  {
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

  private mutating func writeHeldPath(from start: Int, before word: ContentScanner.Operator, _ scanner: ContentScanner)
  {
    let allowed = tolerance / pen.longestStretch
    let isStroked = word == "S" || word == "s"
    if isStroked, isPathPlain, path.isWorthFlattening(within: allowed), pen.followsClosely(pathIsClosed: path.isClosed)
    {
      path.write(within: allowed, to: &result.bytes)
    } else {
      result.bytes.append(contentsOf: UnsafeBufferPointer(rebasing: scanner.source[start..<scanner.start]))
    }
    path.clear()
    pathStart = nil
    isPathPlain = false
  }

  private mutating func perform(_ word: ContentScanner.Operator, _ scanner: inout ContentScanner) {
    if let start = pathStart { writeHeldPath(from: start, before: word, scanner) }
    guard let kind = Self.kind(of: word) else { return skipUnknown(word) }
    guard scanner.operandCount >= kind.operands else {
      result.repairs += 1
      return
    }
    // Of too many operands, some readers take the first and poppler the last.
    if scanner.operandCount > kind.operands, Self.hasTrackedOperands(word) { result.isTidied = false }
    switch kind.effect {
    case .state, .mark: break
    case .path: isPathPlain = false
    case .endsPath, .paintsPath:
      isPathPlain = true
      hasCurrentPoint = false
    }
    if kind.effect == .paintsPath || kind.effect == .mark { marks += 1 }
    guard track(word, &scanner) else { return }
    result.bytes.append("\n")
    result.bytes.append(contentsOf: scanner.operation)
  }

  /// Poppler passes over it too. But `ID` and `R` mean something to its parser, and a stray `EI` means a misread image.
  private mutating func skipUnknown(_ word: ContentScanner.Operator) {
    unknown += 1
    result.repairs += 1
    if word == "ID" || word == "EI" || word == "R" { result.isTidied = false }
  }

  private static func hasTrackedOperands(_ word: ContentScanner.Operator) -> Bool {
    switch word {
    case "cm", "j", "J", "d", "gs", "Tf", "Do", "sh", "BDC": true
    default: false
    }
  }

  /// Follows the graphics state and the resources. False if the operation is not to be copied.
  private mutating func track(_ word: ContentScanner.Operator, _ scanner: inout ContentScanner) -> Bool {
    let n = scanner.numbers
    switch word {
    case "q": saved.append(SavedState(pen: pen, outputLength: result.bytes.count, marks: isPathPlain ? marks : nil))
    case "Q": return restore()
    case "cm" where scanner.hasOnlyNumbers: pen.transform(by: Transform(n[0], n[1], n[2], n[3], 0, 0))
    case "j": pen.hasRoundJoins = Self.isRoundStyle(scanner)
    case "J": pen.hasRoundCaps = Self.isRoundStyle(scanner)
    case "d": return setDashes(scanner)
    case "gs":
      result.graphicsStates.insert(scanner.nameText)
      if let parameters = resources.find(scanner.nameText, among: "ExtGState") { pen.apply(parameters) }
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

  private mutating func note(_ kind: Resources.Kind, _ scanner: ContentScanner) {
    result.names.insert(Resources.Name(kind: kind, text: scanner.nameText))
  }

  /// Poppler ignores a style that is not written as a whole number.
  private static func isRoundStyle(_ scanner: ContentScanner) -> Bool {
    scanner.hasOnlyNumbers && scanner.numbers[0] == Pen.roundStyle && !scanner.operation.contains(".")
  }

  private static func isTagWithDictionary(_ scanner: ContentScanner) -> Bool {
    let operands = scanner.operation.dropLast("BDC".utf8.count)
    return operands.first { $0 > " " } == "/" && operands.reversed().drop { $0 <= " " }.starts(with: ">>".utf8)
  }

  private mutating func restore() -> Bool {
    guard let restored = saved.popLast() else {
      result.repairs += 1
      return false
    }
    pen = restored.pen
    guard restored.marks == marks, isPathPlain else { return true }
    result.bytes.removeLast(result.bytes.count - restored.outputLength)
    result.bytes.append("\n")
    return false
  }

  private mutating func setDashes(_ scanner: ContentScanner) -> Bool {
    let numbers = scanner.numbers
    let count = scanner.numberCount - scanner.bareNumberCount
    let isWellFormed = scanner.bareNumberCount == 1 && count < numbers.scalarCount
    pen.isSolid = isWellFormed && count == 0
    guard isWellFormed, count > 0 else { return true }
    let lengths = (0..<count).lazy.map { numbers[$0] }
    guard lengths.contains(where: { $0 < 0 }) || lengths.allSatisfy({ $0 == 0 }) else { return true }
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

  private enum Effect { case state, path, endsPath, paintsPath, mark }

  private static func kind(of word: ContentScanner.Operator) -> (operands: Int, effect: Effect)? {
    switch word {
    case "q", "Q": (0, .state)
    case "w", "J", "j", "M", "gs", "cs", "CS", "g", "G", "ri", "i": (1, .state)
    case "sc", "SC", "scn", "SCN": (1, .state)
    case "d": (2, .state)
    case "cm": (6, .state)
    case "rg", "RG": (3, .state)
    case "k", "K": (4, .state)
    case "Td", "TD", "Tf", "DP", "BDC", "d0": (2, .mark)
    case "Tj", "TJ", "'", "Tc", "Tw", "Tz", "TL", "Tr", "Ts", "Do", "sh", "MP", "BMC": (1, .mark)
    case "BT", "ET", "T*", "EMC", "BX", "EX", "BI": (0, .mark)
    case "S", "s", "f", "F", "f*", "B", "B*", "b", "b*": (0, .paintsPath)
    case "Tm", "d1": (6, .mark)
    case "\"": (3, .mark)
    case "n": (0, .endsPath)
    case "h", "W", "W*": (0, .path)
    case "m", "l": (2, .path)
    case "re", "v", "y": (4, .path)
    case "c": (6, .path)
    default: nil
    }
  }
}
