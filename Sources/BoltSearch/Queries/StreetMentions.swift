import BoltBase
import BoltPlaces

/// Words of a query that may name a known street.
final class StreetMention {
  let range: Range<Int>
  let name: StreetName
  let choice: StreetChoice
  /// How well the words name it.
  let naming: Evidence
  /// What the words within and after it say against it.
  var objections: [Evidence] = []

  fileprivate init(range: Range<Int>, name: StreetName, choice: StreetChoice, naming: Evidence) {
    (self.range, self.name, self.choice, self.naming) = (range, name, choice, naming)
  }

  var evidence: [Evidence] { [naming] + objections }
  var score: Int { objections.reduce(naming.weight) { $0 + $1.weight } }
  var isFullName: Bool { naming == .fullName || naming == .ownAbbreviation }
  var isTyped: Bool { !name.type.isEmpty || name.isRoute }
}

/// Every known street and town that any run of a query's words may name.
final class StreetMentions {
  let query: Query
  let gazetteer: Gazetteer
  /// In the order of their first words.
  private(set) var all: [StreetMention] = []
  private(set) var towns: [(range: Range<Int>, name: String)] = []
  private var byStart: [[StreetMention]], fullNamesByWord: [[StreetMention]]
  private let isPrefix: Bool

  static let mostWordsInName = 10
  private static let mostWordsInTown = 4

  /// `isPrefix` takes the last name as begun, and perhaps not finished.
  init(in query: Query, of gazetteer: Gazetteer, isPrefix: Bool) {
    (self.query, self.gazetteer, self.isPrefix) = (query, gazetteer, isPrefix)
    byStart = Array(repeating: [], count: query.words.count)
    fullNamesByWord = byStart
    for (start, word) in query.words.enumerated()
    where word.term.mayGoOn || word.term.beginsStreet || mayBeBegun(at: start) {
      extend(start..<start + 1, spelled: word.text)
    }
    if gazetteer.namesTowns { towns = query.words.indices.compactMap(town) }
    for mention in all { mention.objections += objectionsToEnd(of: mention) }
  }

  func starting(at start: Int) -> [StreetMention] { byStart.indices.contains(start) ? byStart[start] : [] }

  /// The full names that a word is only a part of, as in Cross Island Pkwy.
  func fullNames(around position: Int) -> [StreetMention] { fullNamesByWord[position] }

  private func mayBeBegun(at start: Int) -> Bool { isPrefix && query.words.count - start <= Self.mostWordsInName }

  /// A run of words is followed only while some street's name could still come of it.
  private func extend(_ range: Range<Int>, spelled text: String, isAbbreviated: Bool = false) {
    let (name, choice) = gazetteer.street(spelled: text, isPrefix: isPrefix && range.upperBound == query.words.count)
    if let choice { add(range, name, choice, isAbbreviated: isAbbreviated) }
    guard let next = query[range.upperBound], range.count < Self.mostWordsInName, !next.isA(.way) else { return }
    let last = query.words[range.upperBound - 1]
    let wider = range.lowerBound..<range.upperBound + 1
    let sign = next.gap == .none ? "" : next.sign == "." && next.isDigits && last.isDigits ? "." : " "
    let isOpen =
      name.isRoute || mayBeBegun(at: range.lowerBound)
      || (last.term.mayGoOn && (query.words[range.lowerBound].term.mayGoOn || next.isDigits))
    guard isOpen || next.gap == .none || gazetteer.hasStreet(begunBy: name.core) else { return }
    // Words that a name's core leaves out, or else the core's next letters.
    let mayJoin =
      next.term.mayGoOn || sign != " " || next.text == last.text
      || (last.isDigits && next.length == 2 && !next.isDigits)
    if isOpen || mayJoin || gazetteer.hasStreet(begunBy: name.core + name.type + name.after + next.parts[0]) {
      extend(wider, spelled: text + sign + next.text, isAbbreviated: isAbbreviated)
    }
    guard !isAbbreviated, !byStart[range.lowerBound].contains(where: { $0.range == wider }) else { return }
    for type in next.term.abbreviatedTypes where next.gap > .none && next.gap < .comma {
      extend(wider, spelled: text + " " + type, isAbbreviated: true)
    }
  }

  private func add(_ range: Range<Int>, _ name: StreetName, _ choice: StreetChoice, isAbbreviated: Bool) {
    let (words, last) = (query.words[range], range.upperBound - 1)
    guard words.first?.text != "and", words.last?.text != "and", range.count == 1 || !isOtherWord(directionAt: last)
    else { return }
    // "Town & Country Dr" may be a street, but "Oak & Ridge" is not Oak Ridge. Some systems part all words by slashes.
    let hasJoint = words.dropFirst().contains { $0.text == "and" || ($0.isJoined && !$0.isType) }
    let isParted = !hasJoint && words.dropFirst().contains { $0.gap >= .comma }
    guard !hasJoint || choice.best.contains(where: { $0.mayHoldJoint }) else { return }
    // Cedar St EB is Cedar St, unless its sides have names of their own.
    guard
      !StreetWords.isBound(name.before + name.after)
        || choice.best.contains(where: { StreetWords.isBound($0.before + $0.after) })
    else { return }
    guard !isParted || choice.quality == .exact, !isAbbreviated || choice.quality != .doubtful else { return }

    let naming: Evidence =
      if choice.quality == .doubtful {
        .nameDiffers
      } else if !name.type.isEmpty || name.isRoute {
        isAbbreviated ? .ownAbbreviation : .fullName
      } else if range.count == 1, query.words[last].isDigits {
        .bareNumberAsName
      } else if choice.quality != .exact { .shortName } else {
        range.count > 1 || choice.putsNumberLast ? .fullName : .oneWordName
      }
    let mention = StreetMention(range: range, name: name, choice: choice, naming: naming)
    if isParted { mention.objections.append(.nameIsParted) }
    if !mention.isFullName, words.allSatisfy({ $0.isA([.event, .filler, .counted, .quantity]) || $0.direction != nil })
    {
      mention.objections.append(.callWordAsName)
    }
    all.append(mention)
    byStart[range.lowerBound].append(mention)
    guard mention.isFullName || choice.widened.quality == .partial && naming == .nameDiffers, range.count > 1, !isParted
    else { return }
    for position in range { fullNamesByWord[position].append(mention) }
  }

  /// The longest. Gaston Rd names no town.
  private func town(at start: Int) -> (range: Range<Int>, name: String)? {
    for end in (start + 1...query.endOfPhrase(from: start, most: Self.mostWordsInTown)).reversed() {
      guard let name = gazetteer.town(query.words[start..<end].flatMap { $0.parts }) else { continue }
      return starting(at: start).contains { $0.isFullName && $0.range.upperBound > end } ? nil : (start..<end, name)
    }
    return nil
  }
}
