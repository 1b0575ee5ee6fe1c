import Testing

@testable import BoltBase
@testable import BoltMarks
@testable import BoltServer

struct ChangeRequestTests {
  private func request(_ members: String) throws -> ChangeRequest {
    try ChangeRequest(body: Array(#"{"id": "change-01", "mark": "mark-0001", \#(members)}"#.utf8))
  }

  @Test func aRequestBecomesAChange() throws {
    let read = try request(#""status": "Out_of_Service", "fields": {"Flow": 900}, "time": "2026-03-14T09:30:00Z""#)
    #expect(read.change.values(in: Legend()) == [.status("out of service"), .field(name: "flow", value: "900")])
    #expect(read.author == "viewer")
    #expect(read.time?.seconds == 1_773_480_600)
  }

  @Test(arguments: [
    (#""txt": "typo""#, "txt is none of"), (#""text": 7"#, "text must be text"), (#""time": "noon""#, "time must be"),
    ("", "not JSON"),
  ])
  func aMalformedOneIsRefusedInWords(members: String, message: String) {
    let refusal = #expect(throws: HTTPResponse.self) { try request(members) }
    #expect(refusal?.status == .badRequest)
    let body = String(utf8: refusal?.body ?? [])
    #expect(body.has(message))
  }
}
