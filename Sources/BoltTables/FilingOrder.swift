import BoltBase
import BoltJobs
import BoltLayout
import BoltPlaces

extension StreetIndex {
  /// These stand between a street's type and the word that people look for.
  private static let particles = Set(
    "de del della delle dei degli di da do dos das du des d l la le les el los of the".words)
  /// A first word is a type if this many of a town's names have it, and this share of them.
  private static let fewestOfType = 5, shareOfType = 0.1

  /// As a printed index has them: Strada Zorilor under Z, and Rue de la Paix under P.
  package var filed: [StreetIndexJob.Street] {
    let leaders = streets.map(\.name.plainWords).filter { $0.count > 1 && !StreetWords.isEnglishType($0[$0.count - 1]) }
      .map { $0[0] }
    let least = max(Double(Self.fewestOfType), Self.shareOfType * Double(streets.count))
    let localTypes = Set(
      leaders.tally.filter { Double($0.value) >= least && StreetWords.directions[$0.key] == nil }.keys)
    let keyed = streets.map { (street: $0, key: Self.filingKey(of: $0.name, localTypes: localTypes)) }
    return keyed.naturallySorted { $0.key + " " + $0.street.name }.map { street, key in
      StreetIndexJob.Street(
        name: street.name, heading: key.startsWithDigit ? "0–9" : key.prefix(1).uppercased(),
        rows: street.ranges.map { StreetIndexJob.Row(numbers: $0.inWords ?? "", sheet: $0.sheet) })
    }
  }

  private static func filingKey(of name: String, localTypes: Set<String>) -> String {
    let words = name.substituting("'", " ").substituting("’", " ").plainWords
    let rest = words.dropFirst().drop(while: particles.contains).joined(separator: " ")
    // Avenue J, Route 9 and Plaza Drive are looked for by their first words.
    guard let first = words.first, let last = words.last,
      String.leadingStreetTypes.contains(first) || localTypes.contains(first),
      rest.count > 1, !(StreetWords.isEnglishType(first) && (rest.startsWithDigit || StreetWords.isEnglishType(last)))
    else { return name.folded.trimmed }
    return rest
  }
}
