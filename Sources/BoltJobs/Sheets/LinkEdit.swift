import BoltBase

/// A link to write into a copy of a PDF.
package struct LinkEdit: Sendable, Equatable, Packable {
  package var page = 1
  /// The annotation whose action it replaces; nil adds a new one at `rect`.
  package var annotation: Int?
  package var rect = Rect()
  package var action = Link.Action.launch
  /// The file or URI. Unused by `goto`.
  package var target = ""
  package var targetPage = 1

  package init(
    page: Int = 1, annotation: Int? = nil, rect: Rect = Rect(), action: Link.Action, target: String = "",
    targetPage: Int = 1
  ) {
    self.page = page
    self.annotation = annotation
    self.rect = rect
    self.target = target
    self.targetPage = targetPage
    // A Launch action cannot name a page.
    self.action = action == .launch && targetPage > 1 ? .gotor : action
  }

  package init() {}

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&page, &annotation, &rect, &action, &target, &targetPage)
  }
}
