import BoltBase

extension PageFeatures {
  private static let fewestForPattern = 4
  /// A number's parity speaks for or against its neighbors' once it is this far from 0.
  private static let clearParity = 0.15

  /// With no number sure that is lettered as a heading, or in a style whose numbers run as lots' do.
  func doubtingLotsAndHeadings(_ verdicts: [StreetAssigner.Verdict]) -> [StreetAssigner.Verdict] {
    let byStyle = Dictionary(grouping: numbers.indices) { numbers[$0].label.style }
    let lotStyles = Set(byStyle.filter { areLots($0.value, verdicts: verdicts) }.keys)
    let headingSize = streets.headingSize
    return zip(numbers, verdicts).map { number, verdict in
      var judged = verdict
      judged.mayBeNoHouse = number.label.size >= headingSize || lotStyles.contains(number.label.style)
      judged.isSure = verdict.isSure && !judged.mayBeNoHouse
      return judged
    }
  }

  /// A plat's lots count by one along a street, and tax lots by hundreds. So do houses in parts of Europe, by one.
  private func areLots(_ positions: [Int], verdicts: [StreetAssigner.Verdict]) -> Bool {
    let hundreds = positions.count { numbers[$0].number.key.hasSuffix("00") && !numbers[$0].number.key.has("-") }
    if hundreds >= Self.fewestForPattern, hundreds * 2 > positions.count { return true }
    let againstParity = positions.filter { verdicts[$0].parity < -Self.clearParity }
    guard againstParity.count > positions.count(where: { verdicts[$0].parity > Self.clearParity }) else { return false }
    let streets = againstParity.compactMap { verdicts[$0].streets.first?.name }
    let english = streets.count { !$0.type.isEmpty && !$0.putsNumberLast }
    return english >= Self.fewestForPattern && english * 2 > streets.count
  }
}
