import BoltBase
import BoltJobs

/// Colors, as 0xRRGGBB. All that lies under text is pale, so that a gray print stays legible.
enum Ink {
  static let paper = 0xFFFFFF, text = 0x111111, faintText = 0x555555, rule = 0x333333, hairline = 0xBBBBBB
  static let building = 0xE4D8C0, water = 0xBFDDF2, shore = 0x5B9BC9, waterText = 0x1D5F94, parkText = 0x2F6B33
  static let landmarkText = 0x6A4A2A, hydrantText = 0x1446A0, hazardText = 0xA33A00, doubtfulText = 0x777777
  static let casing = 0x6E6E6E, oneWay = 0x1F4E9E, deadEnd = 0xC62828, grid = 0xC62828
  static let plate = 0x7B2FA0, plateEdge = 0xE3C8F0
}

extension MapFeature.Kind {
  var fill: Int? {
    switch self {
    case .woods: 0xE0EDD6
    case .park: 0xD9EFC9
    case .grounds: 0xFBF3DF
    case .parking: 0xF0F0F0
    case .water: Ink.water
    case .building: Ink.building
    default: nil
    }
  }

  /// From the bottom up.
  var strokes: [(color: Int, width: Double, dashes: [Double])] {
    switch self {
    case .coast: [(Ink.shore, 0.5, [])]
    case .stream: [(Ink.shore, 0.9, [])]
    case .rail: [(0x555555, 0.7, []), (0x555555, 3, [0.6, 7])]
    case .path: [(0xA08C78, 0.5, [1.5, 1.5])]
    case .closedRoad: [(0x999999, 2.2, [3, 2])]
    default: []
    }
  }

  var symbol: PrintedSymbol? { [.fireStation: .fireStation, .hospital: .hospital, .hazard: .hazard][self] }

  var textStyle: TextStyle {
    switch self {
    case .water, .stream: TextStyle(size: 7.5, isItalic: true, color: Ink.waterText)
    case .park, .woods: TextStyle(size: 7.5, isItalic: true, color: Ink.parkText)
    case .place: TextStyle(size: 10, weight: .bold, isItalic: true, color: Ink.faintText)
    case .path, .closedRoad: TextStyle(size: 6.5, isItalic: true, color: Ink.faintText)
    default: TextStyle(size: 6.5, isItalic: true, color: Ink.landmarkText)
    }
  }
}

extension MapRoad {
  /// In points. A road is as wide as it usually is on the ground, but stays legible and leaves room for the houses.
  func width(metersPerPoint: Double) -> Double {
    let (meters, points): (Double, ClosedRange<Double>) =
      switch kind {
      case .notDriven, .track: (2.5, 1.6...3)
      case .service: (3.5, 2...5)
      case .restricted: (5, 3...8)
      case .local: (9, 4.5...12)
      case .ramp: (6, 3.5...9)
      case .collector: (11, 6...14)
      case .arterial: (13, 7...16)
      case .freeway: (14, 7...18)
      }
    // One half of a divided road.
    let share = isOneWay && kind > .ramp ? 0.8 : 1
    return (min(points.upperBound, max(points.lowerBound, meters * share / metersPerPoint)) * 2).rounded() / 2
  }

  /// A number across it would seem to be on its other side.
  var isStreet: Bool { name != nil || kind >= .local }
}

extension MapRoad.Kind {
  var fill: Int {
    switch self {
    case .notDriven: 0xD0D0D0
    case .restricted: 0xEBEBEB
    case .track, .service, .local: Ink.paper
    case .collector: 0xFFF4B3
    case .ramp, .arterial: 0xFFD98C
    case .freeway: 0xF7B39B
    }
  }

  var hasDashedCasing: Bool { self <= .track }

  /// On the overview, where a road is one line.
  var overviewStroke: (color: Int, width: Double) {
    switch self {
    case .freeway: (0xE57F5B, 2)
    case .arterial: (0xE8A93C, 1.6)
    case .collector, .ramp: (0xCDB24A, 1)
    default: (0xA5A5A5, 0.35)
    }
  }

  var textStyle: TextStyle { TextStyle(size: self >= .collector ? 8.5 : self >= .local ? 7.5 : 6.5, weight: .bold) }
}
