import BoltBase
import BoltPlaces

/// What a folded word may mean, wherever it stands. Messages repeat their words, so the `Gazetteer` remembers these.
final class Term {
  /// As part of a street's name.
  let parts: [String]
  let roles: CallWords.Roles
  let direction: Direction?
  let isType: Bool, isBound: Bool
  /// Whether any name may go on after it, and whether a known one begins with it.
  let mayGoOn: Bool, beginsStreet: Bool
  let abbreviatedTypes: [String]

  init(_ word: String, in gazetteer: Gazetteer) {
    let isWord = !word.isDigits
    parts = isWord ? StreetName.words(of: word) : [word]
    roles = isWord ? CallWords.roles(of: word) : []
    direction = isWord ? StreetWords.directions[parts[0]].flatMap { Direction(rawValue: $0) } : nil
    isType = isWord && parts.count == 1 && StreetWords.types[parts[0]] != nil
    isBound = StreetWords.isBound(parts[0])
    mayGoOn = isWord && StreetName.mayGoOn(after: parts[parts.count - 1])
    beginsStreet = gazetteer.hasStreet(begunBy: parts[0])
    abbreviatedTypes = StreetWords.types(abbreviatedAs: word)
  }
}
