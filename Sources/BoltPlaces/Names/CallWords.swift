import BoltBase

/// What dispatch says around a place. The streets decide where the place is; these words only tell that a word beside
/// it is no part of it.
package enum CallWords {
  package struct Roles: OptionSet {
    package let rawValue: Int

    package init(rawValue: Int) { self.rawValue = rawValue }
    /// The standard library's is generic, and shows in the time of every search.
    @inlinable package init(arrayLiteral roles: Roles...) { self.init(rawValue: roles.reduce(0) { $0 | $1.rawValue }) }

    /// What happened, and to whom.
    package static let event = Roles(rawValue: 1 << 0)
    /// These are also a direction, but not when the sentence goes on.
    package static let ambiguous = Roles(rawValue: 1 << 1)
    package static let filler = Roles(rawValue: 1 << 2)
    /// What is counted or numbered by the number that follows.
    package static let counted = Roles(rawValue: 1 << 3)
    /// What is counted by the number before.
    package static let quantity = Roles(rawValue: 1 << 4)
    /// These may stand just before a house number, as in "smoke in building 214 Cedar St".
    package static let premise = Roles(rawValue: 1 << 5)
    /// They join two streets.
    package static let joint = Roles(rawValue: 1 << 6)
    /// They lead to the streets that cross near a place.
    package static let crossStreetMarker = Roles(rawValue: 1 << 7)
    /// A place after one of these is beside the place of the call.
    package static let aside = Roles(rawValue: 1 << 8)
    /// After a number, it is a block's.
    package static let block = Roles(rawValue: 1 << 9)
    /// They label the name of a town.
    package static let townLabel = Roles(rawValue: 1 << 10)
    /// It starts the number of a flat or a room.
    package static let unit = Roles(rawValue: 1 << 11)
    /// However long, the number that follows marks a spot on a highway.
    package static let milepost = Roles(rawValue: 1 << 12)
    /// What came before may be wrong.
    package static let correction = Roles(rawValue: 1 << 13)
    /// A place soon after one of these is where someone else is.
    package static let person = Roles(rawValue: 1 << 14)
    /// They label the place of the call, the house number alone, or a street.
    package static let addressLabel = Roles(rawValue: 1 << 15)
    package static let numberLabel = Roles(rawValue: 1 << 16)
    package static let streetLabel = Roles(rawValue: 1 << 17)
    /// They join two house numbers.
    package static let numberJoint = Roles(rawValue: 1 << 18)
    /// Short for "north of" and its like.
    package static let way = Roles(rawValue: 1 << 19)
    /// A place soon after one of these may replace an earlier one.
    package static let change = Roles(rawValue: 1 << 20)
    /// Before "address", they take it back.
    package static let retraction = Roles(rawValue: 1 << 21)
    /// In a sentence, a number after one of these may be a house's.
    package static let leadsToNumber = Roles(rawValue: 1 << 22)
    /// They join two streets, but may also be part of a name.
    package static let junction = Roles(rawValue: 1 << 23)
    package static let copula = Roles(rawValue: 1 << 24)
    /// What an engine does, which is a unit too.
    package static let response = Roles(rawValue: 1 << 25)
  }

  private static let lists: [(role: Roles, words: String)] = [
    (
      .event,
      """
      accident activation aid alarm alarms arcing arrest assault assist auto bleeding breathing brush burn burning call \
      caller car cardiac cars chest choking co collapse collision commercial crash detector difficulty down dumpster \
      electrical elevator emergency ems entrapment explosion extrication fall female fire flames flood flooding gas grass \
      hazard hazmat ill incident injured injuries injury investigation is leak lift lockout male medical mva mvc odor outside \
      overdose pain patient pedestrian person possible problem reported reports rescue residential respond rollover rp \
      seizure showing sick smell smoke spill stroke struck structure trapped trauma unconscious units unknown unresponsive \
      veh vehicle vehicles wires working brand einsatz feuer rauch rauchentwicklung unfall verkehrsunfall bma feu incendie \
      fumee incendio fuego humo accidente ongeval thl stock allergic anaphylaxis abdominal diabetic fainting fell headache \
      laceration lockin odour reaction seizures syncope weakness chimney fuel traffic tree public welfare check
      """
    ),
    (.ambiguous, "no so"),
    (.filler, "a an at and by for from in into near of on the to with approx approximately about just"),
    (
      .counted,
      """
      age aged box ch chan channel code district engine eng exit grid ladder level map medic mile milepost mm mp page pri \
      prio priority rescue signal squad sta station tac tanker tender truck zone
      """
    ),
    (
      .quantity,
      """
      yom yof yo y/o yr yrs year years min mins minutes hrs hours cars vehicles patients pts victims people og ug stock \
      etage meter gal gallon gallons gpm lb lbs kg psi volts percent
      """
    ),
    (.premise, "apartment bldg building floor lot room unit"),
    (.joint, "and at x und ecke"),
    (
      .crossStreetMarker,
      """
      x xs xst xsts xstr xstreet xstreets xroad cross crossing crossstreet crossstreets c/s x/s between btwn btw btn bet \
      b/w near zwischen
      """
    ),
    (.aside, "adjacent behind opposite across next near past beside opp not doors gegenuber hinter neben"),
    (.person, "caller rp complainant calling neighbor witness staging destination dest anrufer melder"),
    (.addressLabel, "address addr adr add ad location loc place adres adresse einsatzort strasse direccion"),
    (.numberLabel, "address number no nr haus hausnr hausnummer huisnummer numero"),
    (.streetLabel, "st sts str street streets rd road roads"), (.numberJoint, "and or to thru through und bis"),
    (.change, "change changed correct corr actually instead sorry make mean meant should wait now update"),
    (.retraction, "wrong incorrect"),
    (.leadsToNumber, "at its"), (.copula, "is was be"), (.response, "respond responding enroute dispatched"),
    (.junction, "junction jct j/w corner cnr hoek"),
    (.way, "n/o s/o e/o w/o"), (.block, "block blocks blk blks xx xxx"),
    (.townLabel, "city town cty mun muni municipality community ort"),
    (.milepost, "mm mp milepost marker exit"), (.correction, "correction corrected korrektur"),
    (.unit, StreetWords.units.joined(separator: " ")),
  ]

  private static let rolesByWord = {
    var roles: [String: Roles] = [:]
    for (role, words) in lists {
      for word in words.parts(" ") { roles[word] = role.union(roles[word] ?? []) }
    }
    return roles
  }()

  package static func roles(of word: String) -> Roles { rolesByWord[word] ?? [] }
}
