import BoltBase
import Glibc

extension Town {
  /// A street runs east and an avenue south. A distance along one is an x, or for an avenue a y.
  package struct Road: Sendable {
    package let name: String
    let isAvenue: Bool
    /// Among the streets, or the avenues, from 0.
    package let index: Int

    /// How the roads of one kind lie and wind.
    private struct Course {
      /// From one road to the next, in meters.
      let spacing: Double
      /// Of the first road from the town's edge, in blocks.
      let offset: Double
      /// To either side, in meters.
      let sway: Double
      let metersPerRadian: Double
      /// How far out of step each road winds with the one before, in radians.
      let lag: Double

      static let street = Course(spacing: Town.block.y, offset: 0.5, sway: 20, metersPerRadian: 170, lag: 0.35)
      static let avenue = Course(spacing: Town.block.x, offset: 0.45, sway: 16, metersPerRadian: 150, lag: 0.5)
    }

    private static let trees = """
      Alder Birch Cedar Dogwood Elm Fir Ginkgo Hawthorn Ironwood Juniper Katsura Larch Maple Nutmeg Oak Pine Quince
      Rowan Spruce Tamarack
      """.words
    private static let landmarks = [
      "", "Hill", "Grove", "Glen", "Brook", "Field", "Vale", "Crest", "Knoll", "Bank", "Gate", "Mill", "Shore",
    ]
    /// Each round of looking for a crossing comes many times nearer.
    private static let meetingRounds = 5

    /// Once the trees run out they start again, with a landmark.
    static func street(_ index: Int) -> Road {
      let tree = trees[index % trees.count]
      let landmark = landmarks[index / trees.count % landmarks.count]
      let words = [tree, landmark, "Street"].filter { !$0.isEmpty }
      return Road(name: words.joined(separator: " "), isAvenue: false, index: index)
    }

    static func avenue(_ index: Int) -> Road {
      Road(name: "\(ordinal(index + 1)) Avenue", isAvenue: true, index: index)
    }

    private static func ordinal(_ number: Int) -> String {
      if (11...13).contains(number % 100) { return "\(number)th" }
      let endings = [1: "st", 2: "nd", 3: "rd"]
      return "\(number)\(endings[number % 10] ?? "th")"
    }

    /// The road of the same kind one block on.
    var next: Road { isAvenue ? .avenue(index + 1) : .street(index + 1) }

    func crosses(_ other: Road) -> Bool { isAvenue != other.isAvenue }

    func point(at distance: Double) -> Point {
      let course = isAvenue ? Course.avenue : Course.street
      let order = Double(index)
      let winding = course.sway * sin(distance / course.metersPerRadian + order * course.lag)
      let across = (order + course.offset) * course.spacing + winding
      return isAvenue ? Point(across, distance) : Point(distance, across)
    }

    func direction(at distance: Double) -> Point { (point(at: distance + 1) - point(at: distance - 1)).unit }

    /// How far along this road it meets `other`.
    func meeting(with other: Road) -> Double {
      var distance = 0.0
      for _ in 0..<Self.meetingRounds {
        let here = point(at: distance)
        let there = other.point(at: isAvenue ? here.x : here.y)
        distance = isAvenue ? there.y : there.x
      }
      return distance
    }
  }
}
