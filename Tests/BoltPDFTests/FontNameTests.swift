import Testing

@testable import BoltPDF

struct FontNameTests {
  @Test(arguments: [("ABCDEF+Tahoma", "Tahoma"), ("Tahoma", "Tahoma"), ("Sans+Mono", "Sans+Mono")])
  func aSubsetsTagIsDropped(written: String, name: String) {
    #expect(FontName(written).name == name)
  }

  @Test(arguments: [
    ("Helvetica", true), ("Arial,Bold", true), ("Arial-BoldMT", true), ("TimesNewRomanPS-ItalicMT", true),
    ("ABCDEF+Courier", true), ("ArialNarrow", false), ("Tahoma", false), ("", false),
  ])
  func standardFonts(written: String, isStandard: Bool) {
    #expect(FontName(written).isStandard == isStandard)
  }

  @Test(arguments: [("ESRIDefaultMarker", true), ("Wingdings-Regular", true), ("Map Symbols", true), ("Arial", false)])
  func symbolFonts(written: String, isSymbolic: Bool) {
    #expect(FontName(written).isSymbolic == isSymbolic)
  }
}
