import BoltBase
import Glibc

/// An outlined line as type: its size, its baseline, and which of its pieces are letters, accents and punctuation.
struct SetLine {
  var signs: [Sign]
  private(set) var capitalHeight = 1.0
  /// How unlike its letters are to any, on average.
  private(set) var misfit = 0.0
  /// Of each letter that its shape names.
  private var feet: [(point: Point, direction: Point)] = []

  /// Shares of the capitals' height by which fonts differ anyway, and the cost of each further one.
  private static let sizeSlack = 0.06, baselineSlack = 0.07, cost = 0.8
  /// A wrong size or level costs no more than this, since some fonts set digits like small letters.
  private static let mostCost = 0.2
  /// The cosine of 12°. In a straight line, no letter seems to turn by more.
  private static let straightAlignment = 0.978

  init(_ line: OutlinedLine) {
    signs = line.members.filter(\.isLetter).map { Sign($0.piece, direction: $0.direction, choices: $0.choices) }
    for index in signs.indices { Self.allowSlashedZero(&signs[index]) }
    weighSizes()
    straighten()
    weighLevels()
    misfit = signs.reduce(0) { $0 + ($1.choices.first?.distance ?? Specimens.farthest) } / Double(signs.count)
    addPlainPieces(of: line)
  }

  /// How far a sign's lower and upper edge lie above the baseline, in heights of a capital.
  func levels(of sign: Sign) -> ClosedRange<Double> {
    let nearest = feet.least { $0.point.distance(to: sign.piece.center) }
    let baseline = nearest.map { $0.point.dot(($0.direction + sign.direction).unit.normal) } ?? sign.box.y0
    let box = nearest.map { sign.piece.hull.box(along: ($0.direction + sign.direction).unit) } ?? sign.box
    return ((box.y0 - baseline) / capitalHeight)...((box.y1 - baseline) / capitalHeight)
  }

  /// For each letter, the direction from the foot of the one before to that of the one after.
  var baselines: [(piece: Piece, direction: Point)] {
    let letters = signs.filter { $0.piece.shape != nil && $0.isKnown }
    let feet = letters.map { $0.foot(as: $0.choices[0], capitalHeight: capitalHeight) }
    return letters.indices.compactMap { index in
      let step = feet[min(index + 1, feet.count - 1)] - feet[max(index - 1, 0)]
      return step.length > 0 ? (letters[index].piece, step * (1 / capitalHeight)) : nil
    }
  }

  // MARK: Letters

  private static func allowSlashedZero(_ sign: inout Sign) {
    guard let slashed = sign.choices.first, slashed.text == "Ø" else { return }
    var zero = slashed.specimen
    zero.text = "0"
    sign.choices =
      [slashed, Likeness(specimen: zero, distance: slashed.distance)]
      + sign.choices.dropFirst().filter { $0.text != "0" }
  }

  /// An o is an O only beside letters that are no larger.
  private mutating func weighSizes() {
    func cost(of likeness: Likeness, _ sign: Sign, at height: Double) -> Double {
      Self.cost(ofMiss: abs(log(sign.capitalHeight(as: likeness) / height)), slack: Self.sizeSlack)
    }
    let proposals = signs.prefix(12).flatMap { sign in sign.choices.prefix(2).map(sign.capitalHeight) }
    let best = proposals.least { height in
      signs.reduce(0) { sum, sign in
        sum + (sign.choices.map { $0.distance + cost(of: $0, sign, at: height) }.min() ?? 0)
      }
    }
    guard let best else {
      capitalHeight = signs[0].box.height
      return
    }
    for (index, sign) in signs.enumerated() { signs[index].weigh { cost(of: $0, sign, at: best) } }
    // Fonts differ most in their small letters.
    let tall = signs.filter { $0.kind == .digit || $0.kind == .capital }
    capitalHeight = tall.map { $0.capitalHeight(as: $0.choices[0]) }.median ?? best
  }

  /// Each letter's own direction is a few degrees off.
  private mutating func straighten() {
    let feet = signs.compactMap { sign in sign.choices.first.map { sign.foot(as: $0, capitalHeight: capitalHeight) } }
    let mean = signs.map(\.direction).mean.unit
    guard let first = feet.first, let last = feet.last, signs.count > 1,
      signs.allSatisfy({ $0.direction.dot(mean) > Self.straightAlignment })
    else { return }
    let direction = (mean * capitalHeight + (last - first)).unit
    guard feet.box(along: direction).height < 2 * Self.baselineSlack * capitalHeight else { return }
    let isLevel = abs(direction.y) < 0.02 && direction.x > 0
    for index in signs.indices { signs[index].direction = isLevel ? Point(1, 0) : direction }
  }

  /// A p is a P only if it stands on its neighbors' line.
  private mutating func weighLevels() {
    findFeet()
    let height = capitalHeight
    for (index, sign) in signs.enumerated() where feet.count > 1 {
      let others = signs.indices.filter { $0 != index && abs($0 - index) <= 2 && signs[$0].isKnown }.map { signs[$0] }
      signs[index].weigh { likeness in
        let misses = others.map { other in
          let step =
            sign.foot(as: likeness, capitalHeight: height) - other.foot(as: other.choices[0], capitalHeight: height)
          return abs(step.cross((sign.direction + other.direction).unit)) / height
        }
        return Self.cost(ofMiss: misses.min() ?? 0, slack: Self.baselineSlack)
      }
    }
    findFeet()
  }

  private mutating func findFeet() {
    feet = signs.filter(\.isKnown).map { ($0.foot(as: $0.choices[0], capitalHeight: capitalHeight), $0.direction) }
  }

  private static func cost(ofMiss miss: Double, slack: Double) -> Double { min(mostCost, cost * max(0, miss - slack)) }

  // MARK: Bars, dots and accents

  private mutating func addPlainPieces(of line: OutlinedLine) {
    var letters = signs[...]
    var all: [Sign] = []
    var small: [(after: Int, sign: Sign)] = []
    for member in line.members {
      if member.isLetter, let letter = letters.popFirst() {
        all.append(letter)
        continue
      }
      let beside = signs.least { $0.piece.center.distance(to: member.piece.center) }
      var sign = Sign(member.piece, direction: beside?.direction ?? member.direction)
      if PlainPiece.isTall(levels(of: sign)) {
        sign.choices = PlainPiece.bar(sign, levels: levels(of: sign))
        all.append(sign)
      } else {
        small.append((all.count, sign))
      }
    }
    signs = all
    var punctuation: [(after: Int, sign: Sign)] = []
    for (after, sign) in small where !putAsAccent(sign, near: after) { punctuation.append((after, sign)) }
    for (after, var sign) in punctuation.reversed() {
      sign.choices = PlainPiece.punctuation(sign, levels: levels(of: sign), capitalHeight: capitalHeight)
      signs.insert(sign, at: after)
    }
    joinStackedDots()
  }

  /// Whether the piece lies over or under a letter, which then has it.
  private mutating func putAsAccent(_ mark: Sign, near position: Int) -> Bool {
    let nearby = signs.indices.filter { (position - 2...position + 1).contains($0) }
    func offset(from index: Int) -> Double {
      let (letter, box) = (signs[index].box, mark.piece.hull.box(along: signs[index].direction))
      let isClear = box.center.y > letter.y1 || box.center.y < letter.y0 - 0.08 * capitalHeight
      let beyond = max(letter.x0 - box.center.x, box.center.x - letter.x1) / capitalHeight
      return isClear ? beyond : .infinity
    }
    // A bar is narrower than the dots over it, and an italic's dot leans out.
    guard let index = nearby.least(by: offset), offset(from: index) < (signs[index].piece.shape == nil ? 0.2 : 0.05)
    else { return false }
    let isBelow = mark.piece.hull.box(along: signs[index].direction).center.y < signs[index].box.y0
    if isBelow, levels(of: mark).upperBound > 0.08 { return false }
    signs[index].accents = PlainPiece.accents(signs[index].accents, with: mark, isBelow: isBelow)
    return true
  }

  /// A colon and a quotation mark are two pieces each.
  private mutating func joinStackedDots() {
    let pairs = [".·": ":", "·.": ":", ",·": ";", "·,": ";", "''": "\""]
    for index in signs.indices.dropFirst().reversed() where index < signs.count {
      let both = (signs[index - 1].text ?? "?") + (signs[index].text ?? "?")
      guard let joined = pairs[both] else { continue }
      signs[index - 1].choices = [Likeness(plain: joined, room: 0.2)]
      signs.remove(at: index)
    }
  }
}
