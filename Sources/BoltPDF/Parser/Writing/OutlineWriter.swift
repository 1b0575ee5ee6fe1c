import BoltJobs

extension PDFDocument {
  /// Gives the document a title, and bookmarks that show when it opens.
  func setOutline(_ bookmarks: [Bookmark], title: String) {
    let outline = dictionary(["Type": name("Outlines")]).indirect
    attach(bookmarks, to: outline, isOpen: true)
    root["Outlines"] = outline
    root["PageMode"] = name("UseOutlines")
    trailer["Info"] = dictionary(["Title": text(title)]).indirect
  }

  private func attach(_ bookmarks: [Bookmark], to parent: PDFObject, isOpen: Bool) {
    let items = bookmarks.map {
      dictionary(["Title": text($0.title), "Parent": parent, "Dest": destination(page: $0.page)]).indirect
    }
    guard let first = items.first, let last = items.last else { return }
    for (item, next) in zip(items, items.dropFirst()) {
      item["Next"] = next
      next["Prev"] = item
    }
    for (item, bookmark) in zip(items, bookmarks) { attach(bookmark.children, to: item, isOpen: false) }
    parent["First"] = first
    parent["Last"] = last
    // A negative count marks a heading as closed.
    parent["Count"] = number(Double(isOpen ? items.count : -items.count))
  }
}
