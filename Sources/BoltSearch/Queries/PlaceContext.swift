import BoltBase
import BoltPlaces

/// What a message says of the place that it names. That tells an update which moves a call from one which mentions a
/// hydrant, an exposure or a keyholder's home.
struct PlaceContext: Sendable, Equatable {
  let title: String
  /// The words before the place, or else after it, that do not merely say what has happened and where.
  private let subject: [String]
  /// It calls an address wrong, or names one and then another in its place.
  private let isCorrection: Bool

  private static let wordsOfMoving = ["new", "moved", "confirmed"]

  init(of place: Proposal, in parsed: ParsedQuery) {
    let words = parsed.query.words
    let before = words[..<place.range.lowerBound]
    let start = before.lastIndex { $0.isA(.correction) } ?? 0
    let around = before.isEmpty ? words[place.range.upperBound...] : before[start...]
    title = place.title
    subject = around.filter { !Self.isPlain($0) }.map { $0.text }
    isCorrection =
      words.contains { $0.isA(.retraction) } || parsed.proposals.contains { $0.has(.correction) }
  }

  private static func isPlain(_ word: QueryWord) -> Bool {
    guard !word.isA(.person), word.text != "from" else { return false }
    return word.isDigits || word.isA([.event, .filler, .copula, .change, .correction, .addressLabel, .unit])
      || wordsOfMoving.contains(word.text)
  }

  /// A message that is sent again has much the same words around its place as the first had.
  func givesTheCallsPlace(after first: PlaceContext?) -> Bool {
    isCorrection || subject.isEmpty || subject.count { first?.subject.contains($0) == true } * 2 > subject.count
  }
}

extension SearchResult {
  /// Of a later message of a call. `first` is what its first message gave.
  package func asUpdate(to first: SearchResult) -> SearchResult {
    guard let context, !context.givesTheCallsPlace(after: first.context) else { return self }
    var result = self
    result.doubt("An update names \(context.title), and does not say that the call is there.")
    result.placeInPassing = context.title
    return result
  }
}
