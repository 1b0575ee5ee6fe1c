import BoltBase
import BoltMarks

extension MarkEntry {
  /// An entry whose own id and author do not matter.
  package init(
    of mark: String, _ values: [MarkValue] = [], comment: String? = nil, sequence: Int = 1, at seconds: Int64 = 0
  ) {
    self.init(
      id: "entry-\(UInt64.random(in: 1_000_000...UInt64.max))", mark: mark, time: Timestamp(seconds: seconds),
      author: "",
      values: values, comment: comment)
    self.sequence = sequence
  }
}

extension Mark {
  package init(_ id: String, _ values: MarkValue...) {
    self.init(history: [MarkEntry(of: id, values)], legend: Legend())
  }
}
