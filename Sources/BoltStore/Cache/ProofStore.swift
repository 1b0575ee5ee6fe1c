/// The PNGs that are known to be whole, so that each is read again only if it may have changed.
package struct ProofStore {
  package struct Proof {
    let stamp: Int
    /// What the picture was drawn from.
    let key: String

  }

  static let schema =
    "CREATE TABLE proofs(folder TEXT, path TEXT, stamp INT, key TEXT, PRIMARY KEY(folder, path)) WITHOUT ROWID;"

  private let database: Database

  init(_ database: Database) { self.database = database }

  /// By path.
  package func proofs(in folder: String) throws -> [String: Proof] {
    let rows = try database.rows("SELECT path, stamp, key FROM proofs WHERE folder = ?", .text(folder)) {
      ($0.text(0), Proof(stamp: $0.int(1), key: $0.text(2)))
    }
    return Dictionary(rows) { first, _ in first }
  }

  package func store(_ proofs: [String: Proof], in folder: String) throws {
    try database.transaction {
      for (path, proof) in proofs {
        try database.run(
          "REPLACE INTO proofs VALUES (?, ?, ?, ?)", .text(folder), .text(path), .int(proof.stamp), .text(proof.key))
      }
    }
  }
}
