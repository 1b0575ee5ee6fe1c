import Testing

@testable import BoltPlaces

struct StreetNameTests {
  @Test(arguments: [
    ("US 9", ["US Hwy 9", "US-9", "U.S. Route 9", "US9", "Highway 9", "Rt 9"]),
    ("FM 310", ["FM-310", "F.M. 310", "Farm to Market Road 310", "Farm Road 310"]),
    ("CNTY RD 269", ["County Road 269", "CR269", "Co. Rd. 269", "County Highway 269"]),
    ("STATE HWY 163", ["SR 163", "MO-163", "State Route 163"]), ("I-70", ["Interstate 70", "IH 70", "I70"]),
    ("HIGHWAY EE W", ["Route EE", "Hwy EE West"]), ("ROUTE N W", ["Hwy N"]), ("I70 DR SOUTHWEST", ["I-70 Drive SW"]),
    ("OLD HIGHWAY 63 S", ["Old Hwy 63", "Old 63 South"]), ("BUSINESS LOOP 70 W", ["Bus Loop 70", "Business Lp 70 W"]),
    ("TWENTY-FIRST ST", ["21st St", "Twentyfirst Street", "21 Street"]),
    ("125TH ST", ["One Hundred and Twenty-Fifth St"]),
    ("QUAIL MEADOWS", ["Quail Mdws"]), ("BROOKFIELD RD", ["Brook Fld Rd"]), ("N E ST", ["North E Street", "E St"]),
    ("S MAIN ST", ["So. Main"]), ("NE 2ND AVE", ["North East Second Av", "N.E. 2d Ave"]),
  ])
  func aStreetInItsUsualSpellings(printed: String, spellings: [String]) {
    #expect(spellings.filter { StreetName($0).match(StreetName(printed)) ?? .doubtful == .doubtful } == [])
  }

  @Test(arguments: [
    ("US 9", "SR 9"), ("US 9", "9th St"), ("Route 9", "9"), ("I-70", "I-70 Dr"), ("Old Hwy 63", "Hwy 63"),
    ("E St", "East St"),
    ("N Ave", "North Ave"), ("Quail Meadow", "Quail Meadows"), ("Twentieth St", "21st St"), ("Route B", "B St"),
  ])
  func twoStreetsThatSoundAlike(one: String, other: String) { #expect(StreetName(one).match(StreetName(other)) == nil) }

  @Test(arguments: [
    ("FM 310", true), ("ROUTE K W", true), ("LINCOLN HWY N", true), ("RM 101", false), ("I-5", false),
    ("CEDAR PARK", false),
  ])
  func soundingLikeAStreet(label: String, expected: Bool) { #expect(StreetName(label).soundsLikeStreet == expected) }
}
