import Testing

@testable import BoltPDF

struct FileCheckTests {
  @Test(arguments: [
    ("%%EOF\n", true), ("%%EOF\njunk", true), ("%%EOF\n9 0 obj\n<<", false), ("%%EOF\nxref\n0 1", false),
    ("%%EOF\n9 0 obj endobj startxref 12", true), ("trailer << /Size 3 >>", true), ("trailer << /Size", false),
    ("stream", false),
  ])
  func aFileIsWholeIfItsLastRevisionIs(tail: String, isWhole: Bool) {
    #expect(FileCheck.endsWhole(Array(tail.utf8)) == isWhole)
  }

  @Test(arguments: [(4096, true), (4097, false)])
  func aBlockOfZerosIsPadding(zeros: Int, isWhole: Bool) {
    #expect(FileCheck.endsWhole(Array("%%EOF".utf8) + Array(repeating: 0, count: zeros)) == isWhole)
  }
}
