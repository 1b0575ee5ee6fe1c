import BoltBase

/// One reason for or against a proposal. All the weights stand in this file. They were set by judgment, and not fitted.
struct Evidence: Equatable {
  private final class Kind: Sendable {
    let weight: Int, words: String, isDoubt: Bool

    init(weight: Int, words: String, isDoubt: Bool) {
      (self.weight, self.words, self.isDoubt) = (weight, words, isDoubt)
    }
  }

  private let kind: Kind
  /// What stands for the `%` in its words.
  private var subject = ""

  /// A sure place outweighs every other place by this much, and also the chance that the query names none.
  static let margin = 4
  /// From this weight on, words more probably give a place than not.
  static let probable = 3
  /// Words that weigh less are not offered.
  static let least = -1

  private init(_ weight: Int, _ words: String, isDoubt: Bool = false) {
    kind = Kind(weight: weight, words: words, isDoubt: isDoubt)
  }
  private static func doubt(_ weight: Int, _ words: String) -> Evidence { Evidence(weight, words, isDoubt: true) }

  var weight: Int { kind.weight }
  /// However the weights add up, a place with such evidence is only possible.
  var isDoubt: Bool { kind.isDoubt }
  var inWords: String { subject.isEmpty ? kind.words : kind.words.substituting("%", subject) }

  func naming(_ subject: String) -> Evidence {
    var named = self
    named.subject = subject
    return named
  }

  /// Whatever each names.
  static func == (a: Evidence, b: Evidence) -> Bool { a.kind === b.kind }

  // MARK: The street's name

  static let fullName = Evidence(5, "the street is named in full")
  static let ownAbbreviation = Evidence(4, "the street's suffix is abbreviated")
  static let oneWordName = Evidence(3, "the street has a name of one word")
  static let shortName = Evidence(2, "the street's suffix is left out")
  static let streetIsLeftOut = doubt(4, "the message gives the number without a street")
  static let nameDiffers = doubt(2, "the street has another suffix or direction")
  static let bareNumberAsName = Evidence(-2, "only a number stands for the street")
  static let callWordAsName = Evidence(-3, "the street's name is a common word in calls")
  static let nameIsParted = Evidence(-2, "punctuation parts the street's name")
  static let partOfLongerName = Evidence(-6, "the words are part of another street's name")
  static let nameGoesOn = doubt(-4, "\"%\" may be part of the street's name")
  static let unknownWordFollows = Evidence(-2, "the unknown word \"%\" follows the street")
  static let directionFollows = Evidence(-1, "the direction \"%\" may be the town's or the street's")
  static let namedApart = doubt(-2, "the message names % as another street")
  static let streetIsUnknown = Evidence(-1, "the street is not on these maps")
  static let endsInKnownStreet = Evidence(-3, "its last words name a known street")

  // MARK: The number

  static let numberExists = Evidence(3, "the number is on that street")
  static let numberIsFarOff = Evidence(-1, "no number near it is known on that street")
  static let numberIsUnlikeOthers = Evidence(-3, "no number on that street has this form")
  static let numberIsShort = Evidence(-1, "the number is as short as a count")
  static let numberIsApart = Evidence(-1, "punctuation parts the number from the street")
  static let numberIsInOtherField = Evidence(-2, "the number stands in a field of its own")
  static let streetHasNumberBefore = Evidence(-4, "the street has a number before it")
  static let numberIsAttached = Evidence(-1, "the number is attached to other text")
  static let numberIsInCode = doubt(-6, "the number may be part of a code, a time or a date")
  static let numberCountsOther = doubt(-6, "the number may belong to \"%\"")
  static let numberMayCountOther = Evidence(-2, "\"%\" stands before the number")
  static let restMayBeUnit = doubt(-2, "the query has the number %")
  static let unitIsLargerThanHouse = Evidence(-4, "the number before it is too large for a unit")
  static let orderIsUncertain = Evidence(-2, "the number follows the street")
  static let numberOnBothSides = Evidence(-6, "the street has a number on its other side too")
  static let orderIsUnusual = Evidence(-6, "the number stands on the unusual side of the street")
  static let streetIsJoined = Evidence(-1, "the street is joined to another")

  // MARK: Two streets

  static let streetsAreJoined = Evidence(1, "the streets are joined")
  static let streetsAreAdjacent = Evidence(-2, "nothing joins the streets")
  static let streetsMeet = Evidence(3, "the streets meet")
  static let streetsDoNotMeet = Evidence(-3, "the streets do not meet")
  static let distanceIsGiven = Evidence(2, "a direction from the corner is given")
  static let onlyOneEnd = doubt(0, "another cross street follows")

  // MARK: The rest of the message

  static let wholeQuery = Evidence(6, "the query holds nothing else")
  static let addressLabel = Evidence(4, "the label \"%\" stands before it")
  static let crossStreetLabel = doubt(-6, "it is given only as a cross street")
  static let aside = doubt(-6, "the message says \"%\"")
  static let followsPlace = Evidence(-2, "another place comes first")
  static let crossesFirstPlace = Evidence(-6, "its street crosses near the first place")
  static let givesWayToAddress = Evidence(-9, "the message has an address")
  static let mayBeCrossStreets = doubt(0, "they may be the cross streets of a place that comes first")
  static let secondAddress = doubt(0, "the message has a second address")
  static let secondNumber = doubt(0, "two numbers are joined")
  static let correction = doubt(-3, "the message goes on to correct itself")
  static let retraction = doubt(0, "the message calls an address wrong")
  static let betweenCrossStreets = Evidence(3, "the cross streets meet it on both sides")
  static let nearCrossStreet = Evidence(1, "a cross street meets it nearby")
  static let townFits = Evidence(2, "the town fits")
  static let townDiffers = doubt(0, "on these maps it is in %")
  static let coordinatesDiffer = doubt(0, "the message's coordinates lie % away")
}
