import BoltBase

/// What tables and people have said of a hydrant's flow. It is kept from the first flow test on, since the later of the
/// two is the hydrant's flow, in whatever order they reach the log.
package struct StatedFlow: Sendable, Equatable, Packable {
  var flow: String?, day: String?
  /// When a person last typed the flow.
  var typed: Timestamp?

  package init() {}

  /// Nil for a table's flow without a date, which is older than any test.
  fileprivate var time: Timestamp? { flow == nil ? nil : typed ?? day.flatMap { Timestamp($0) } }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&flow, &day, &typed) }
}

extension Mark {
  /// For an entry whose values have been applied.
  mutating func noteStatedFlow(in entry: MarkEntry) {
    if statedFlow == nil, records.contains(where: { $0.form == Form.flowTest }) {
      var stated = StatedFlow()
      (stated.flow, stated.day) = (self[field: Flow.field], self[field: MarkField.flowDate])
      statedFlow = stated
    }
    guard statedFlow != nil else { return }
    for case .field(let name, let value) in entry.values {
      if name == MarkField.flowDate { statedFlow?.day = value }
      guard name == Flow.field else { continue }
      statedFlow?.flow = value
      statedFlow?.typed = entry.isImport ? nil : entry.time
    }
  }

  mutating func takeLatestFlow() {
    guard let stated = statedFlow else { return }
    var latest = (flow: stated.flow, day: stated.typed == nil ? stated.day : nil, doubt: String?.none)
    if let record = records.last(where: { $0.flowTest != nil }), record.time >= stated.time ?? record.time {
      latest = (record.flowTest?.rating, record.time.localDay, record.flowTest?.doubt)
      conflicts.removeAll { $0.field == Flow.field }
    }
    for (name, value) in [
      (Flow.field, latest.flow), (MarkField.flowDate, latest.day), (MarkField.flowDoubt, latest.doubt),
    ]
    where self[field: name] != value {
      setField(name, to: value, at: updated)
    }
  }
}
