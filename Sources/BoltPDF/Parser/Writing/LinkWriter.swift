import BoltBase
import BoltJobs

extension PDFDocument {
  /// Adds and redirects links. They have no border, so the pages draw as before.
  func apply(_ edits: [LinkEdit]) {
    let editsByPage = Dictionary(grouping: edits, by: \.page).sorted { $0.key < $1.key }
    for (number, edits) in editsByPage where (1...pageCount).contains(number) { apply(edits, to: page(number)) }
  }

  /// The whole of a page, or of the nearest one that there is.
  func destination(page number: Int) -> PDFObject { array([page(min(max(1, number), pageCount)), name("Fit")]) }

  private func apply(_ edits: [LinkEdit], to page: PDFObject) {
    let fromDisplay = PageGeometry(page).toDisplay.inverse
    var annotations = page["Annots"].items
    for edit in edits {
      if let index = edit.annotation, annotations.indices.contains(index) {
        redirect(annotations[index], to: action(edit))
      } else {
        annotations.append(newLink(at: fromDisplay(edit.rect), action: action(edit)))
      }
    }
    page["Annots"] = array(annotations)
  }

  private func redirect(_ annotation: PDFObject, to action: PDFObject) {
    annotation["A"] = action
    annotation["Dest"] = null
    // A button may also act as it is released or pressed.
    for trigger in ["U", "D"] { annotation["AA"][trigger] = null }
  }

  private func newLink(at box: Rect, action: PDFObject) -> PDFObject {
    let invertWhenPressed = name("I")
    let noBorder = array([0, 0, 0].map(number))
    return dictionary([
      "Type": name("Annot"), "Subtype": name("Link"), "Rect": rect(box), "H": invertWhenPressed, "A": action,
      "Border": noBorder,
    ]).indirect
  }

  private func action(_ edit: LinkEdit) -> PDFObject {
    let file = dictionary(["Type": name("Filespec"), "F": rawText(edit.target), "UF": text(edit.target)])
    switch edit.action {
    case .goto: return dictionary(["S": name("GoTo"), "D": destination(page: edit.targetPage)])
    case .gotor:
      let pageIndex = number(Double(edit.targetPage - 1))
      return dictionary(["S": name("GoToR"), "F": file, "D": array([pageIndex, name("Fit")])])
    case .uri: return dictionary(["S": name("URI"), "URI": rawText(edit.target)])
    default: return dictionary(["S": name("Launch"), "F": file, "NewWindow": flag(false)])
    }
  }
}
