import BoltPlaces

/// Reads what any cell says of a hydrant, clause by clause. A clause speaks against it if it names a fault that is the
/// hydrant's own, denies that it works or is there, or doubts that.
struct Remark {
  /// What the cell's column holds.
  enum Setting {
    /// Notes in sentences, where a denial of anything unknown is a doubt.
    case freeText
    /// Words from a short list.
    case category
    /// Addresses and the names of places or people.
    case names
    /// Something about a cap, a sign or the office's records.
    case sideMatter
  }

  private typealias Words = RemarkVocabulary

  private let clauses: [Clause]

  init(_ text: String, in setting: Setting) {
    let marks: KeyValuePairs = ["o/s": "oos", "f/s": "oos", "n't": "nt", " - ": ";", ". ": " ;", "?": "?;"]
    let plain = marks.reduce(text.folded) { $0.has($1.key) ? $0.replacing($1.key, with: $1.value) : $0 }
    clauses = plain.utf8.split { ",;\n()|!".utf8.contains($0) }.map { String(utf8: $0) }.map {
      Clause(words: $0.plainWords, isQuestion: $0.hasSuffix("?"), setting: setting)
    }
  }

  var forbids: Bool { clauses.contains { $0.forbids } }
  /// In words that can mean nothing else.
  var statesOutage: Bool { clauses.contains { Words.outages.isIn($0.words) } }
  var namesSuctionPoint: Bool { clauses.contains { $0.namesSuctionPoint } }

  /// Whether a header says nothing but that the hydrant does not work, as `Broken` and `disused:emergency` do.
  static func faultIsAllOf(_ name: ColumnName) -> Bool {
    let core = name.words.filter { !headerFillers.contains($0) && !$0.isDigits }
    return Words.outages.isAllOf(core) || Words.faults.isAllOf(core)
  }

  /// Most hydrants of a town may be so, and work.
  static let usualStates: PhraseList =
    "dry, closed, shut, buried, capped, trocken, ferme, cerrado, chiuso, fechado, droog"

  static let headerFillers: Set = [
    "is", "hydrant", "hyd", "fh", "fire", "emergency", "amenity", "highway", "flag", "flg", "yn", "ind", "reason", "by",
    "current",
  ]
}

private struct Clause {
  private typealias Words = RemarkVocabulary

  let words: [String]
  let isQuestion: Bool
  let setting: Remark.Setting
  private let idioms: [Range<Int>]

  /// In words: how far a denial or a preposition reaches.
  private static let reach = 3

  init(words: [String], isQuestion: Bool, setting: Remark.Setting) {
    self.words = words
    self.isQuestion = isQuestion
    self.setting = setting
    idioms = Words.idioms.matches(in: words)
  }

  var forbids: Bool {
    if Words.outages.matches(in: words).contains(where: { !describesLandmark($0) && !isInIdiom($0) }) { return true }
    guard setting != .sideMatter else { return false }
    if setting == .freeText, restrictsUse || hasMistypedOutage { return true }
    return Words.faults.matches(in: words).contains(where: isOwnFault) || words.indices.contains(where: deniesUse)
      || doubtsUse
  }

  var namesSuctionPoint: Bool {
    guard setting == .freeText || setting == .category else { return false }
    // "Draft" alone is a type, and in a sentence as likely a plan.
    if words == ["draft"] { return true }
    return Words.suctionPoints.matches(in: words).contains { !followsPreposition($0) && !isInStreetName($0) }
  }

  /// "Only for flushing", whatever it is for, unless that is fires.
  private var restrictsUse: Bool {
    Words.restrictions.isIn(words) && !Words.fireService.isIn(words)
      && !words.indices.contains { isAt($0, Words.minorParts) }
  }

  private var hasMistypedOutage: Bool {
    let runs = words.indices.flatMap { start in (1...3).map { words[start...].prefix($0).joined() } }
    return runs.contains { run in
      Words.longOutages.contains {
        abs($0.utf8.count - run.utf8.count) <= 1 && $0.utf8.first == run.utf8.first && $0.editDistance(to: run) <= 1
      }
    }
  }

  // MARK: Faults

  private func isInIdiom(_ range: Range<Int>) -> Bool { idioms.contains { $0.overlaps(range) } }

  /// "Opposite the disused factory".
  private func describesLandmark(_ range: Range<Int>) -> Bool {
    let isBeside = [range.lowerBound - 1, range.upperBound].contains { isAt($0, Words.surroundings) }
    return range.count == 1 && isBeside
      && Words.location.matches(in: words).contains { $0.upperBound <= range.lowerBound }
  }

  private func isOwnFault(_ fault: Range<Int>) -> Bool {
    guard !isInIdiom(fault), !isInStreetName(fault) else { return false }
    let (before, after) = (neighbor(of: fault.lowerBound, step: -1), neighbor(of: fault.upperBound - 1, step: 1))
    if let before, isNegation(before) { return false }
    // "Broken Arrow" is a town, and "near the broken wall" a place.
    if after != nil, setting == .names || followsPreposition(fault) { return Words.vitalParts.isIn(words) }
    if [fault.lowerBound - 1, fault.upperBound].contains(where: { isAt($0, Words.surroundings) }) { return false }
    guard !Words.vitalParts.isIn(words) else { return true }
    // In "broken cap missing" the cap has a fault of its own.
    let isOfPartAfter = after.map { isAt($0, Words.minorParts) && !isAt($0 + 1, Words.faults) } ?? false
    let isOfPartBefore = before.map { isAt($0, Words.minorParts) } ?? false
    return !isOfPartAfter && !isOfPartBefore
      && ![before, after].contains { $0.map { isAt($0, Words.paperwork) } == true }
  }

  /// `12 Broken Arrow Rd` and `Rue du Pont Casse`, but not `broken on Main St`.
  private func isInStreetName(_ range: Range<Int>) -> Bool {
    func isPartOfName(_ word: String) -> Bool {
      !word.isDigits && !Words.location.contains(word) && !Words.hydrants.contains(word)
        && !Words.vitalParts.contains(word)
        && !["in", "by", "under", "since", "and"].contains(word)
    }
    let following = words[range.upperBound...].prefix(Self.reach).prefix(while: isPartOfName)
    let preceding = words[..<range.lowerBound].suffix(Self.reach).reversed().prefix(while: isPartOfName)
    // In "Rue Hugo casse" the name is over, and a remark begins.
    let isWithinName =
      setting == .names || range.upperBound < words.count || preceding.contains(where: Words.links.contains)
    return following.contains(where: StreetWords.isType)
      || (isWithinName && preceding.contains { String.leadingStreetTypes.contains($0) })
  }

  private func followsPreposition(_ range: Range<Int>) -> Bool {
    let end = neighbor(of: range.lowerBound, step: -1).map { $0 + 1 }
    return Words.location.matches(in: words).contains { $0.upperBound == end || $0.upperBound == range.lowerBound }
  }

  // MARK: Denials and doubts

  private func isNegation(_ position: Int) -> Bool {
    Words.denials.contains(words[position]) || Words.absences.contains(words[position])
  }

  private func deniesUse(at position: Int) -> Bool {
    guard isNegation(position), words.count > 1, !idioms.contains(where: { $0.contains(position) }) else {
      return false
    }
    // "No. 12" is a number, and "NE corner" a direction.
    if words.indices.contains(position + 1), words[position + 1].startsWithDigit { return false }
    let isDenial = Words.denials.contains(words[position])
    let isAmbiguous = words[position] == "ne" || setting == .names
    let next = neighbor(of: position, step: 1)
    if let next, words[next] == "repaired" || words[next] == "fixed" { return true }
    if let next, isBesideThePoint(next), !(isDenial && Words.operation.isIn(Array(words[next...]))) { return false }
    let scope =
      isDenial && !isAmbiguous ? words.indices : position..<min(words.count, (next ?? position) + (isAmbiguous ? 1 : 2))
    if scope.contains(where: { isAt($0, Words.operation) && words[position] + words[$0] != "nefire" }) { return true }
    if let before = neighbor(of: position, step: -1), isAt(before, Words.minorParts) { return false }
    // "No flow test" lacks the test, and "no flow" the water.
    let lacks = scope.contains { (isAt($0, Words.supply) || isAt($0, Words.presence)) && !isBesideThePoint($0 + 1) }
    if lacks, words[position] != "ne", isDenial || words[position] != "no" || !isNumberSign(at: position) {
      return true
    }
    return isDenial && !isAmbiguous && setting == .freeText && !words.indices.contains(where: isBesideThePoint)
  }

  /// French "No hydrant 12" and Portuguese "no acesso" deny nothing, but cannot be told from English without a number.
  private func isNumberSign(at position: Int) -> Bool {
    words.dropFirst(position + 2).first?.startsWithDigit == true && isAt(position + 1, Words.hydrants)
  }

  private func isBesideThePoint(_ position: Int) -> Bool {
    [Words.minorParts, Words.surroundings, Words.paperwork, Words.upkeep, Words.faults].contains { isAt(position, $0) }
  }

  private var doubtsUse: Bool {
    guard setting != .names, isQuestion || Words.doubts.isIn(words) else { return false }
    // The month of May, and "flow unknown", doubt nothing.
    if words.contains("may"), words.contains(where: \.isDigits) { return false }
    return Words.operation.isIn(words) || (isQuestion && (Words.supply.isIn(words) || Words.hydrants.isIn(words)))
  }

  // MARK: Words

  private func isAt(_ position: Int, _ list: PhraseList) -> Bool {
    words.indices.contains(position) && list.match(in: words, at: position) != nil
  }

  /// The next word in one direction that is more than a link or a count.
  private func neighbor(of position: Int, step: Int) -> Int? {
    stride(from: position + step, through: position + step * Self.reach, by: step).first {
      words.indices.contains($0) && !Words.links.contains(words[$0]) && !words[$0].isDigits
    }
  }
}
