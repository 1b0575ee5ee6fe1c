import BoltBase

/// A heading in a PDF's outline.
package struct Bookmark: Sendable, Packable {
  package var title = ""
  package var page = 1
  package var children: [Bookmark] = []

  package init() {}
  package init(_ title: String, page: Int, children: [Bookmark] = []) {
    self.title = title
    self.page = page
    self.children = children
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&title, &page, &children) }
}
