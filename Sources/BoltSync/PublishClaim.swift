import BoltBase
import BoltSystem

/// The sole right to publish on a remote. Few remotes can lock a file, so each publisher puts up a claim of its own,
/// and goes on only once a listing shows no other.
struct PublishClaim {
  private let name = "\(PublishingFile.claimPrefix)\(Timestamp.now.seconds)-\(Scratch.owner)"
  private let remote: any Remote

  /// In seconds. A claim that is older was left by a machine that stopped.
  private static let life = 2 * Timestamp.hour
  /// In seconds: how long a later claim gets to give way, and how often to look.
  private static let patience = 20.0, pause = 0.2

  /// Runs `body` with the remote to itself. `listAgain` lists it, and `body` gets the listing that showed it free.
  static func holding<Result>(
    _ remote: any Remote, breakingOthers: Bool, listAgain: () throws -> Exchange,
    _ body: (Exchange, PublishClaim) throws -> Result
  ) throws -> Result {
    let claim = PublishClaim(remote: remote)
    try remote.upload(Array("A publish is under way.\n".utf8), as: claim.name)
    defer { try? remote.delete([claim.name]) }
    let deadline = Clock.uptime + patience
    while true {
      let exchange = try listAgain()
      let others = exchange.listing.keys.filter { $0.hasPrefix(PublishingFile.claimPrefix) && $0 != claim.name }
      let rivals = others.filter { !isAbandoned($0) }
      if rivals.isEmpty || breakingOthers {
        try remote.delete(others)
        return try body(exchange, claim)
      }
      guard rivals.allSatisfy({ $0 > claim.name }), Clock.uptime < deadline else {
        throw BoltError(
          remote.name, "someone else is publishing to it, so nothing was sent",
          "Sync when that has finished, and publish again. If it was cut short, use --force.")
      }
      Clock.sleep(seconds: pause)
    }
  }

  /// Another publisher may have taken it for abandoned, or used force.
  func requireUnbroken() throws {
    guard try remote.contents(of: name) == nil else { return }
    throw BoltError(
      remote.name, "someone else began to publish to it, so devices will not take this edition",
      "Sync when that has finished, and publish again.")
  }

  private static func isAbandoned(_ name: String) -> Bool {
    guard let (time, owner) = String(name.dropFirst(PublishingFile.claimPrefix.count)).cut(at: "-"),
      let seconds = Int64(time)
    else {
      return true
    }
    return Scratch.isOrphan(owner) || seconds < Timestamp.now.seconds - life
  }
}
