import BoltBase
import BoltPlaces

/// A run along one street.
package struct Step: Sendable {
  /// Nil where the road has no name that is known.
  package let street: String?
  /// In the `RoadPlane`.
  package fileprivate(set) var line: [Point]
  package fileprivate(set) var turn = Turn.start
  /// In the order in which a crew turns to them.
  package fileprivate(set) var sheets: [String] = []
  fileprivate var staysOnStreet = false

  package var meters: Double { line.length }
  fileprivate var firstHeading: Point { line.firstHeading }
  var lastHeading: Point { line.lastHeading }

  /// "Turn left onto CEDAR ST, 120 m (A1, A2)".
  package func inWords(inFeet: Bool?) -> String {
    let onSheets = sheets.isEmpty ? "" : " (\(sheets.joined(separator: ", ")))"
    return "\(instruction), \(Distance(meters: meters).inWordsForDriving(inFeet: inFeet))\(onSheets)"
  }

  /// "Turn left onto CEDAR ST".
  package var instruction: String {
    let name = street ?? "an unnamed road"
    guard turn != .start else {
      return "\(turn.inWords) \(Direction(bearing: 90 - firstHeading.degrees).inWords) on \(name)"
    }
    return "\(turn.inWords) \(staysOnStreet ? "to stay on" : "onto") \(name)"
  }
}

/// Turns a way into the steps that a driver is told.
struct Directions {
  let network: RoadNetwork

  /// In meters: a shorter run is part of a junction, such as the way across a divided road.
  private static let shortestStep = 12.0
  /// In meters: an unnamed run this short, straight on between two of one street, is that street.
  private static let longestGapInName = 80.0
  /// In meters: how often the way is looked up on the sheets.
  private static let sheetSpacing = 25.0

  func steps(of path: RoadPath) -> [Step] {
    let runs = path.legs.filter { $0.meters > 0 }.compactMap { leg in
      network.stretch(leg.stretch).map { Step(street: $0.name, line: $0.points.part(from: leg.from, to: leg.to)) }
    }
    var steps = Self.joined(Self.withoutJogs(Self.joined(runs)))
    var page: MapPage?
    for index in steps.indices {
      steps[index].sheets = sheets(along: steps[index].line, lastPage: &page)
      guard index > 0 else { continue }
      steps[index].turn = Turn(from: steps[index - 1].lastHeading, into: steps[index].firstHeading)
      steps[index].staysOnStreet = steps[index].street != nil && steps[index].street == steps[index - 1].street
    }
    return steps
  }

  /// Runs that go on along one street become one.
  private static func joined(_ runs: [Step]) -> [Step] {
    var steps: [Step] = []
    for (index, run) in runs.enumerated() {
      let isStraightOn = index > 0 && !Turn(from: runs[index - 1].lastHeading, into: run.firstHeading).needsTelling
      if isStraightOn, runs[index - 1].street == run.street {
        steps[steps.count - 1].line += run.line.dropFirst()
      } else {
        steps.append(run)
      }
    }
    return steps
  }

  /// A jog becomes the end of the step before it. The last step stays however short it is: it has the house.
  private static func withoutJogs(_ runs: [Step]) -> [Step] {
    var steps: [Step] = []
    for (index, run) in runs.enumerated() {
      if index > 0, index < runs.count - 1, isJog(run, between: runs[index - 1], and: runs[index + 1]) {
        steps[steps.count - 1].line += run.line.dropFirst()
      } else {
        steps.append(run)
      }
    }
    return steps
  }

  private static func isJog(_ run: Step, between before: Step, and after: Step) -> Bool {
    let isEnteredStraight = !Turn(from: before.lastHeading, into: run.firstHeading).needsTelling
    let isLeftStraight = !Turn(from: run.lastHeading, into: after.firstHeading).needsTelling
    if run.meters < shortestStep { return isEnteredStraight || isLeftStraight }
    let isGapInName = run.street == nil && before.street == after.street && run.meters < longestGapInName
    return isGapInName && isEnteredStraight && isLeftStraight
  }

  /// A crew keeps to the sheet that it has open for as long as that shows the way.
  private func sheets(along line: [Point], lastPage: inout MapPage?) -> [String] {
    let length = line.length
    let count = max(1, (length / Self.sheetSpacing).whole)
    var sheets: [String] = []
    for sample in 0...count {
      let point = line.point(at: length * Double(sample) / Double(count))
      let isStillShown = lastPage.flatMap { page in network.plane.spot(of: point, on: page).map(page.shows) } ?? false
      if !isStillShown { lastPage = network.spots(showing: point).first?.page }
      if let sheet = lastPage?.sheet, sheet != sheets.last { sheets.append(sheet) }
    }
    return sheets
  }
}
