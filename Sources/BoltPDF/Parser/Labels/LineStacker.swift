import BoltBase
import BoltPlaces

/// Groups lines that were drawn one after the other and stand one above the other.
enum LineStacker {
  private static let mostLines = 4
  /// The cosine of 5.7°.
  private static let leastAlignment = 0.995
  /// From one baseline to the next, in ems.
  private static let lineSpacings = 0.8...1.6
  /// How far the lines' middles, starts or ends may be from lining up, in ems.
  private static let mostIndent = 0.35

  /// Each stack runs from the top down.
  static func stacks(of lines: [TextLine]) -> [[TextLine]] {
    var stacks: [[TextLine]] = []
    for line in lines {
      guard let stack = stacks.last, stack.count < mostLines else {
        stacks.append([line])
        continue
      }
      if continues(stack[stack.count - 1], with: line) {
        stacks[stacks.count - 1].append(line)
      } else if continues(line, with: stack[0]) {
        stacks[stacks.count - 1].insert(line, at: 0)
      } else {
        stacks.append([line])
      }
    }
    return stacks
  }

  private static func continues(_ upper: TextLine, with lower: TextLine) -> Bool {
    upper.hasStyle(of: lower) && stands(upper, above: lower) && readAsOne(upper, lower)
  }

  private static func stands(_ upper: TextLine, above lower: TextLine) -> Bool {
    let direction = upper.direction
    guard direction.dot(lower.direction) > leastAlignment else { return false }
    let spacing = (upper.middle - lower.middle).dot(direction.normal) / upper.size
    guard lineSpacings.contains(spacing) else { return false }
    let offsets = [upper.middle - lower.middle, upper.start - lower.start, upper.end - lower.end]
    return offsets.contains { abs($0.dot(direction)) < mostIndent * upper.size }
  }

  private static func readAsOne(_ upper: TextLine, _ lower: TextLine) -> Bool {
    let endsInReference = StreetWords.references.contains(upper.text.words.last?.lowercased() ?? "")
    if endsInReference { return true }
    let completesRoute = lower.text.isDigits && StreetName("\(upper.text) \(lower.text)").isRoute
    if completesRoute, upper.endsInStreetType, !StreetName(upper.text).isRoute { return true }
    // Stacked numbers are separate houses, and two whole street names are two streets.
    guard upper.hasWord, lower.hasWord else { return false }
    let areTwoStreets = upper.endsInStreetType && lower.endsInStreetType
    return !areTwoStreets && upper.text != lower.text
  }
}
