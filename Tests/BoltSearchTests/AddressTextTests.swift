import TestSupport
import Testing

@testable import BoltBase
@testable import BoltPlaces
@testable import BoltSearch

/// The text of an address mark.
struct AddressTextTests {
  @Test(arguments: [
    ("214 Cedar St", "214|Cedar St"), ("214 N Main St", "214|N Main St"), ("12 A St", "12|A St"),
    ("13 B Cedar St", "13 B|Cedar St"), ("208 1/2 Cedar St", "208 1/2|Cedar St"), ("102 US 9", "102|US 9"),
    ("89-41 219th St, rear door", "89-41|219th St"), ("Via Roma 11/a", "11/a|Via Roma"),
    ("Via Roma, 12", "12|Via Roma"), ("214 Cedar St (gate)\nAsk next door", "214|Cedar St"),
    ("", nil), ("(", nil), ("214", nil), ("Highway 9", nil), ("214 St", nil), ("214 Cedar St Apt 2", nil),
  ])
  func aNumberAndAStreet(text: String, expected: String?) {
    #expect(AddressMark.address(in: text).map { "\($0.number)|\($0.street.text)" } == expected)
  }

  @Test func whateverIsUnderstoodHasAHouseNumberAndAName() {
    var random = Seeded(31)
    let pieces = ["12", "1/2", "B", "N", "Via", "St", "Ash", "#", "(", ",", " ", " ", " ", "\n", "é", "-"]
    for _ in 0..<2000 {
      let text = (0..<random.number(0...9).whole).map { _ in random.pick(pieces) }.joined()
      guard let address = AddressMark.address(in: text) else { continue }
      #expect(HouseNumber(address.number) != nil, "\(text)")
      #expect(address.street.text.contains { $0.isLetter }, "\(text)")
    }
  }
}
