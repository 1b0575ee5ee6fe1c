import BoltBase

/// A form as it was filled in. It names its own checks and fields, since the form may have changed since.
package struct FormRecord: Sendable, Equatable, Packable {
  package struct Answer: Sendable, Equatable, Packable {
    package var name = "", value = ""

    package init() {}
    package init(_ name: String, _ value: String) { (self.name, self.value) = (name, value) }
    package mutating func exchange(with wire: inout Wire) { wire.pass(&name, &value) }
  }

  package var form = ""
  package var passed: [String] = [], failed: [String] = []
  package var answers: [Answer] = []
  /// Its entry's, once it is on a mark.
  package internal(set) var id = "", author = "", time = Timestamp()

  package init() {}

  /// As the log and the viewer's requests write it.
  package init(_ value: some LooseValue) {
    form = value["form"].plainText
    passed = value["passed"].items.map { $0.plainText }
    failed = value["failed"].items.map { $0.plainText }
    let given = value["answers"]
    answers = given.keys.map { Answer($0, given[$0].plainText) }
  }

  package subscript(name: String) -> String? { answers.first { $0.name == name }?.value }

  /// Nil for any other form, and for readings that are impossible.
  package var flowTest: FlowTest? { form == Form.flowTest ? try? FlowTest(self) : nil }

  /// Why it cannot be right, whatever its form says today.
  package var objection: BoltError? {
    guard !form.isEmpty else { return BoltError("the record", "it names no form") }
    guard form == Form.flowTest else { return nil }
    do throws(BoltError) { _ = try FlowTest(self) } catch { return error }
    return nil
  }

  /// "FAILED: Caps come off", "passed", or what a flow test gave.
  package func result(inFeet: Bool?) -> String {
    let checks = failed.isEmpty ? (passed.isEmpty ? nil : "passed") : "FAILED: " + failed.joined(separator: ", ")
    return [checks, flowTest?.inWords(inFeet: inFeet)].compactMap { $0 }.joined(separator: "; ")
  }

  /// Its result and its answers, on one line.
  package func inWords(inFeet: Bool?) -> String {
    ([result(inFeet: inFeet).nonEmpty].compactMap { $0 } + answers.map { "\($0.name) \($0.value)" })
      .joined(separator: "; ")
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&form, &passed, &failed, &answers)
    wire.pass(&id, &author, &time)
  }
}

extension Mark {
  /// It is out of service on a crew's word, which its owner may not have heard.
  package var isReportedFaulty: Bool {
    condition != .working && claims.standing.contains { $0.source == .person && $0.condition != .working }
  }
}
