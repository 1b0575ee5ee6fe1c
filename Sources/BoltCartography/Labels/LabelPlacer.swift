import BoltBase

/// A place where a label could go.
struct Candidate {
  let box: OrientedBox
  /// From what it names to its edge.
  var leader: (start: Point, end: Point)?

  /// The leader without its first point or so, which several may share.
  var leaderBox: OrientedBox? {
    guard let (start, end) = leader, start.distance(to: end) > 2 else { return nil }
    return OrientedBox(from: start + (end - start).unit * 1.5, to: end, width: 0.5)
  }
}

/// Finds a place for each of many labels: by first fit, and where that fails by moving a neighbor to another of its
/// candidates, and that one's neighbor in turn (an ejection chain).
final class LabelPlacer {
  enum Rank: Int, CaseIterable { case beside, shortLeader, longLeader, lastResort }

  /// A label's candidates of one rank, best first, without those that fixed things rule out. Most labels take their
  /// first, so each is worked out only when it is asked for.
  typealias Request = (Rank) -> AnyIterator<Candidate>

  private struct Options {
    var known: [Candidate] = []
    /// Where each finished rank ends among those.
    var ends: [Int] = []
    var rest: AnyIterator<Candidate>?
  }

  /// By request.
  private(set) var placed: [Candidate?]
  private let requests: [Request]
  private var options: [Options]
  private var handles: [[Int]]
  private let taken: LabelSpace
  private var movesLeft = 0

  private static let longestChain = 3
  /// For each label. It bounds the time that a hopeless crowd takes.
  private static let mostMoves = 40

  /// The most constrained come first.
  init(_ requests: [Request], frame: Rect, upTo last: Rank = .lastResort) {
    self.requests = requests
    placed = Array(repeating: nil, count: requests.count)
    options = Array(repeating: Options(), count: requests.count)
    handles = Array(repeating: [], count: requests.count)
    taken = LabelSpace(frame: frame)
    // A label takes a leader only once no neighbor can make way for it.
    for rank in Rank.allCases.prefix(last.rawValue + 1) {
      for label in requests.indices where placed[label] == nil { _ = fit(label, upTo: rank) }
      for label in requests.indices where placed[label] == nil {
        movesLeft = Self.mostMoves
        _ = eject(for: label, upTo: rank, chain: [])
      }
    }
  }

  private func candidate(_ position: Int, of label: Int, upTo last: Rank) -> Candidate? {
    while position >= options[label].known.count, options[label].ends.count <= last.rawValue {
      let rest = options[label].rest ?? requests[label](Rank.allCases[options[label].ends.count])
      if let next = rest.next() {
        options[label].known.append(next)
        options[label].rest = rest
      } else {
        options[label].ends.append(options[label].known.count)
        options[label].rest = nil
      }
    }
    let end =
      options[label].ends.count > last.rawValue ? options[label].ends[last.rawValue] : options[label].known.count
    return position < end ? options[label].known[position] : nil
  }

  private func anyInTheWay(of candidate: Candidate, where isWanted: (Int) -> Bool = { _ in true }) -> Bool {
    taken.any(under: candidate.box, of: [.text, .leader], where: isWanted)
      || candidate.leaderBox.map { taken.any(under: $0, of: [.text, .leader], where: isWanted) } == true
  }

  private func fit(_ label: Int, upTo rank: Rank) -> Bool {
    var position = 0
    while let candidate = candidate(position, of: label, upTo: rank) {
      guard anyInTheWay(of: candidate) else {
        put(label, at: candidate)
        return true
      }
      position += 1
    }
    return false
  }

  /// `chain` are the labels that have moved for this one's sake, and stay where they are.
  private func eject(for label: Int, upTo rank: Rank, chain: [Int]) -> Bool {
    var position = 0
    var tries: [Int: Int] = [:]
    while movesLeft > 0, let candidate = candidate(position, of: label, upTo: rank) {
      position += 1
      var first: Int?
      let areSeveral = anyInTheWay(of: candidate) { other in
        first = first ?? other
        return other != first
      }
      guard !areSeveral else { continue }
      guard let neighbor = first, let before = placed[neighbor] else {
        put(label, at: candidate)
        return true
      }
      // Candidates that are nearly the same would use up the moves on one neighbor.
      tries[neighbor, default: 0] += 1
      guard !chain.contains(neighbor), tries[neighbor, default: 0] <= 3 else { continue }
      movesLeft -= 1
      lift(neighbor)
      put(label, at: candidate)
      if fit(neighbor, upTo: rank) { return true }
      if chain.count + 1 < Self.longestChain, eject(for: neighbor, upTo: rank, chain: chain + [label]) { return true }
      lift(label)
      put(neighbor, at: before)
    }
    return false
  }

  private func put(_ label: Int, at candidate: Candidate) {
    placed[label] = candidate
    handles[label] = [taken.add(candidate.box, as: .text, of: label)]
    if let leader = candidate.leaderBox { handles[label].append(taken.add(leader, as: .leader, of: label)) }
  }

  private func lift(_ label: Int) {
    handles[label].forEach(taken.remove)
    placed[label] = nil
  }
}

extension Sequence {
  /// `attempt` is called once for each element until it succeeds, which a lazy `compactMap` does not promise.
  func firstResult<Result>(of attempt: (Element) -> Result?) -> Result? {
    for element in self { if let result = attempt(element) { return result } }
    return nil
  }
}
