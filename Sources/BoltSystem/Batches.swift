extension Array where Element: Sendable {
  private static var batchLength: Int { 1024 }

  /// Prepares batches of the elements on every core, while this thread takes the earlier ones in their order. Only a few
  /// are in memory at once.
  package func inBatches<Prepared: Sendable>(
    prepare: @escaping @Sendable (ArraySlice<Element>) throws -> Prepared, take: (Prepared) throws -> Void
  ) throws {
    guard count > Self.batchLength else { return isEmpty ? () : try take(prepare(self[...])) }
    let mostUnderWay = 2 * Environment.cores
    var underWay: [Thread.Outcome<Prepared>] = []
    for start in stride(from: 0, to: count, by: Self.batchLength) {
      let batch = self[start...].prefix(Self.batchLength)
      underWay.append(Thread.Outcome { try prepare(batch) })
      if underWay.count > mostUnderWay { try take(underWay.removeFirst().wait()) }
    }
    for outcome in underWay { try take(outcome.wait()) }
  }
}
