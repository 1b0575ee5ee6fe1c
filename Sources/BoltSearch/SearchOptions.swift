/// What narrows or widens a search.
package struct SearchOptions {
  /// The only sheet to look on, by its exact name.
  package var sheet: String?
  /// Takes the query as begun, and perhaps not finished.
  package var isPrefix: Bool
  package var limit: Int

  package static let usualLimit = 50

  package init(sheet: String? = nil, isPrefix: Bool = false, limit: Int = usualLimit) {
    self.sheet = sheet
    self.isPrefix = isPrefix
    self.limit = limit
  }
}
