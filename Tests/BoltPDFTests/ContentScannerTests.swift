import Testing

@testable import BoltBase
@testable import BoltPDF

struct ContentScannerTests {
  /// What `ask` says of the scanner after the first operator.
  private func first<Answer>(in content: String, _ ask: (ContentScanner) -> Answer) -> Answer {
    Array(content.utf8).withUnsafeBufferPointer { bytes in
      var scanner = ContentScanner(bytes)
      _ = scanner.next()
      return ask(scanner)
    }
  }

  @Test(arguments: [
    ("q 1 w Q", ["q", "1 w", "Q"]), ("BT/F 9 Tf(x)Tj", ["BT", "/F 9 Tf", "(x)Tj"]),
    (#"(Q \) (q) \\) Tj n"#, [#"(Q \) (q) \\) Tj"#, "n"]), ("% Q\nq", ["% Q\nq"]),
    ("/T << /A true >> BDC f*", ["/T << /A true >> BDC", "f*"]), ("1 2", []),
  ])
  func aStreamSplitsAtItsOperators(content: String, expected: [String]) {
    var operations: [String] = []
    Array(content.utf8).withUnsafeBufferPointer { bytes in
      var scanner = ContentScanner(bytes)
      while scanner.next() != nil { operations.append(String(utf8: scanner.operation).trimmed) }
    }
    #expect(operations == expected)
  }

  @Test(arguments: [("12", 12), ("-3.25", -3.25), ("+3.", 3), (".5", 0.5), ("-.5", -0.5), ("007", 7)])
  func numbers(written: String, value: Double) {
    #expect(first(in: written + " w") { $0.numbers[0] } == value)
  }

  @Test(arguments: [("q", 0), ("1 2 m", 2), ("[3 2] 1 d", 2), ("[(a) -8 <4f>] TJ", 1), ("/P << /V [1] >> DP", 2)])
  func anArrayOrDictionaryIsOneOperand(content: String, count: Int) {
    #expect(first(in: content, \.operandCount) == count)
  }

  @Test(arguments: [("/F1 9 Tf", "F1"), ("/A#20B Do", "A B"), ("/A#zz Do", "A#zz"), ("/OC /L BDC", "OC"), ("q", "")])
  func names(content: String, name: String) {
    #expect(first(in: content, \.nameText) == name)
  }

  @Test(arguments: [
    ("1.5 -3 m", false), ("1.5-3 m", true), ("1.2.3 w", true), ("99999999999999999999 w", true), ("[1 q", true),
    ("] w", true), ("{ w", true), ("/A#4 Do", true), ("\u{1}q", true), ("\t\r\u{C}\0q", false),
  ])
  func whatReadersDifferOnIsIrregular(content: String, isIrregular: Bool) {
    #expect(first(in: content, \.hasMetIrregularity) == isIrregular)
  }
}
