import Testing

@testable import BoltStore

struct RowBatchTests {
  private func stored(_ rows: [(Database.Value, Database.Value)]) throws -> [String] {
    let database = try Database(path: Database.memory)
    try database.execute("CREATE TABLE pairs(a, b)")
    let batch = rows.reduce(into: Database.RowBatch()) { $0.append($1.0, $1.1) }
    try database.run("INSERT INTO pairs VALUES (?, ?)", forEach: batch)
    return try database.rows("SELECT quote(a) || ' ' || quote(b) FROM pairs ORDER BY rowid") { $0.text(0) }
  }

  @Test func everyValueKeepsItsType() throws {
    let rows = try stored([(.text("Straße 'A'"), .int(-7)), (.blob([0, 255]), .real(2.5)), (.null, .text("12"))])
    #expect(rows == ["'Straße ''A''' -7", "X'00FF' 2.5", "NULL '12'"])
  }

  @Test func emptyValuesAreNotNull() throws {
    #expect(try stored([(.text(""), .blob([]))]) == ["'' X''"])
    #expect(try stored([]).isEmpty)
  }
}
