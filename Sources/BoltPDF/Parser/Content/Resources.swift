/// The dictionaries in which a content stream's names are looked up. As in poppler, a name that a form lacks is
/// looked for in whatever draws the form.
struct Resources {
  /// The kinds that can be large, and so are left out of a page's copy unless it uses them.
  enum Kind: String, CaseIterable {
    case font = "Font"
    case object = "XObject"
    case pattern = "Pattern"
    case shading = "Shading"
  }

  struct Name: Hashable, Comparable {
    let kind: Kind
    let text: String

    static func < (a: Name, b: Name) -> Bool { (a.kind.rawValue, a.text) < (b.kind.rawValue, b.text) }
  }

  /// The innermost first.
  private var dictionaries: [PDFObject] = []

  /// Those of a form, pattern or glyph that is drawn from here.
  func entering(_ own: PDFObject) -> Resources { Resources(dictionaries: [own] + dictionaries) }

  func find(_ name: Name) -> PDFObject? { find(name.text, among: name.kind.rawValue) }

  func find(_ name: String, among kind: String) -> PDFObject? {
    dictionaries.lazy.map { $0[kind][name] }.first { !$0.isNull }
  }
}
