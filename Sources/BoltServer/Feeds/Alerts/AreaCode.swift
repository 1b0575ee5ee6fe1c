import BoltBase

/// A code by which an alert or a binder names an area.
struct AreaCode {
  private enum Place: Equatable {
    /// From SAME's PSSCCC or a county's UGC. Zero stands for all: states, counties, or parts of the county.
    case county(state: Int, county: Int, part: Int)
    /// One of the weather service's zones, whose numbers are not the counties'. Zero stands for all of the state's.
    case zone(state: Int, number: Int)
    case other
  }

  let text: String
  private let place: Place

  /// Postal codes with their FIPS numbers.
  private static let states: [String: Int] = {
    let inOrder = """
      al ak - az ar ca - co ct de dc fl ga - hi id il in ia ks ky la me md ma mi mn ms mo mt ne nv nh nj nm ny nc nd oh ok or pa \
      - ri sc sd tn tx ut vt va - wa wv wi wy
      """.words
    return Dictionary(zip(inOrder, 1...)) { first, _ in first }.merging([
      "as": 60, "gu": 66, "mp": 69, "pr": 72, "vi": 78,
    ]) { $1 }
  }()

  /// `scheme` is CAP's valueName. Canada has codes of six digits that are not SAME's.
  init(_ text: String, scheme: String? = nil) {
    self.text = text.lowercased()
    let bytes = Array(self.text.utf8)
    func number(_ range: Range<Int>) -> Int? {
      String(utf8: bytes[range]).isDigits ? Int(String(utf8: bytes[range])) : nil
    }
    guard bytes.count == 6, scheme.map({ ["same", "fips6", "ugc"].contains($0.lowercased()) }) ?? true else {
      place = .other
      return
    }
    if let part = number(0..<1), let state = number(1..<3), let county = number(3..<6) {
      place = .county(state: state, county: county, part: part)
    } else if let state = Self.states[String(utf8: bytes[..<2])], bytes[2] == "c" || bytes[2] == "z",
      let own = self.text.hasSuffix("all") ? 0 : number(3..<6)
    {
      place = bytes[2] == "c" ? .county(state: state, county: own, part: 0) : .zone(state: state, number: own)
    } else {
      place = .other
    }
  }

  private enum Relation { case overlaps, apart, unknown }

  /// `hasOwnZones` is true of a fire weather alert, whose zones are numbered apart from the forecast zones.
  private func relation(to own: AreaCode, hasOwnZones: Bool) -> Relation {
    func meet(_ a: Int, _ b: Int) -> Bool { a == b || a == 0 || b == 0 }
    guard text != own.text else { return .overlaps }
    switch (place, own.place) {
    case (.county(let state, let county, let part), .county(let ownState, let ownCounty, let ownPart)):
      return meet(state, ownState) && meet(county, ownCounty) && meet(part, ownPart) ? .overlaps : .apart
    case (.zone(let state, let number), .zone(let ownState, let ownNumber)):
      guard state == ownState else { return .apart }
      return meet(number, ownNumber) ? .overlaps : hasOwnZones ? .unknown : .apart
    case (.county(let state, let number, _), .zone(let ownState, _)),
      (.zone(let state, let number), .county(let ownState, _, _)):
      return !meet(state, ownState) ? .apart : number == 0 ? .overlaps : .unknown
    default: return relationOfHierarchy(to: own)
    }
  }

  /// Canada's, Germany's and Europe's codes grow longer with each level, some padded with zeros.
  private func relationOfHierarchy(to own: AreaCode) -> Relation {
    func stem(_ code: String) -> String { String(code.reversed().drop { $0 == "0" }.reversed()) }
    func shape(_ code: String) -> [Bool] { code.map(\.isNumber) }
    let isPadded = text.count == own.text.count && text.count > 6
    let (mine, theirs) = isPadded ? (stem(text), stem(own.text)) : (text, own.text)
    if mine.hasPrefix(theirs) || theirs.hasPrefix(mine) { return .overlaps }
    return shape(text) == shape(own.text) ? .apart : .unknown
  }

  /// Whether an alert's codes reach a binder's. Nil if no scheme that both use tells.
  static func meet(_ codes: [AreaCode], _ own: [AreaCode], hasOwnZones: Bool) -> Bool? {
    let relations = codes.map { code in own.map { code.relation(to: $0, hasOwnZones: hasOwnZones) } }
    if relations.joined().contains(.overlaps) { return true }
    // Each scheme names the whole area, so one whose every code is known to be elsewhere settles it.
    let schemes = Dictionary(grouping: codes.indices) { codes[$0].scheme }.values
    return schemes.contains {
      $0.allSatisfy { relations[$0].contains(.apart) && !isOpen(codes[$0], own, relations[$0]) }
    } ? false : nil
  }

  /// A binder that lies in two states may know its counties in one, and only its zones in the other.
  private static func isOpen(_ code: AreaCode, _ own: [AreaCode], _ relations: [Relation]) -> Bool {
    let ofItsState = own.indices.filter { own[$0].state != nil && own[$0].state == code.state }
    return !ofItsState.isEmpty && !ofItsState.contains { relations[$0] == .apart }
  }

  private var state: Int? {
    switch place {
    case .county(let state, _, _), .zone(let state, _): state
    case .other: nil
    }
  }

  private var scheme: String {
    switch place {
    case .county: text.startsWithDigit ? "SAME" : "UGC"
    case .zone: "UGC"
    case .other: text.startsWithDigit ? "digits" : "letters"
    }
  }
}
