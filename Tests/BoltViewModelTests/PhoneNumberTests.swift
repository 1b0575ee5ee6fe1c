import TestSupport
import Testing

@testable import BoltBase
@testable import BoltViewModel

struct PhoneNumberTests {
  @Test(arguments: [
    ("Manager (555) 010-0142", ["Manager=5550100142"]), ("555-0100 Dana Ruiz", ["Dana Ruiz=5550100"]),
    ("Apt 4 555-0100", ["Apt 4=5550100"]),
    ("Ruiz 555 010 0142, cell 555.010.0143", ["Ruiz=5550100142", "cell=5550100143"]),
    ("Hausmeister +49 (0)30 1234567", ["Hausmeister=+49301234567"]), ("Code 4711; room 12", []),
    ("Unit 12: 555-0100\nOwner 555-0101 555-0102", ["Unit 12=5550100", "Owner=5550101", "=5550102"]),
    ("Desk 555-0100 ext. 12", ["Desk=5550100"]), ("Desk 555-0100 24 hours", ["Desk=5550100"]),
    ("Desk 555-010-0100 x12", ["Desk=5550100100"]), ("Ruiz 555-0100/555-0101", ["Ruiz=5550100", "=5550101"]),
    ("Ruiz, since 2024-03-14", []), ("Gardien 01 23 45 67 89", ["Gardien=0123456789"]),
    ("Büro 030/1234567", ["Büro=0301234567"]),
  ]) func contactsAreDialed(text: String, expected: [String]) {
    #expect(PhoneNumber.all(in: text).map { "\($0.name)=\($0.dialed)" } == expected)
  }

  @Test func onlyDigitsAreEverDialed() {
    var random = Seeded(1)
    for _ in 0..<2000 {
      let text = random.text(
        from: ["555", "0100", "-", " ", "(", ")", "+", "x", ",", ";", "\n", "é", "/", "*21#"], most: 12)
      for number in PhoneNumber.all(in: text) {
        #expect(number.dialed.utf8.allSatisfy { $0.isDigit || $0 == "+" }, "\(text)")
      }
    }
  }
}
