extension Seeded {
  /// A CSV whose columns are in any order, and whose names are renamed, shuffled or cut.
  package mutating func csv(spoiling header: [String], rows: [[String]]) -> String {
    var names = header
    switch Int.random(in: 0..<5, using: &self) {
    case 0: names = header.indices.map { "F\($0 + 1)" }
    case 1:
      let stem = pick(["K", "Field", "col_", "Column "])
      for position in names.indices where Bool.random(using: &self) {
        names[position] = pick([stem + String(position), ""])
      }
    case 2: names.shuffle(using: &self)
    case 3: names.swapAt(.random(in: names.indices, using: &self), .random(in: names.indices, using: &self))
    default:
      let length = Int.random(in: 1...10, using: &self)
      names = header.map { String($0.prefix(length)) }
    }
    let order = Bool.random(using: &self) ? Array(header.indices) : header.indices.shuffled(using: &self)
    return ([names] + rows).map { row in order.map { "\"\(row[$0])\"" }.joined(separator: ",") }.joined(separator: "\n")
  }
}
