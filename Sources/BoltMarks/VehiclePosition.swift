import BoltBase

/// Where a vehicle last said it was. Positions are too many for the log, so only each vehicle's latest is kept.
package struct VehiclePosition: Sendable, Equatable {
  /// The vehicle's `ref`.
  package let unit: String
  package let place: LonLat
  package let time: Timestamp
  package let heading: Double?
  /// In meters, since its first report.
  package private(set) var odometer = 0.0
  /// Where the odometer last counted.
  package private(set) var counted: LonLat

  /// In meters: a parked vehicle's reports wander by less.
  private static let shortestStep = 20.0
  /// In meters a second: a faster step is a receiver's error, and was not driven.
  private static let fastest = 70.0
  /// After this long it may be anywhere.
  package static let life = 5 * Timestamp.minute

  package init(unit: String, place: LonLat, time: Timestamp, heading: Double? = nil) {
    self.unit = unit
    self.place = place
    self.time = time
    self.heading = heading
    counted = place
  }

  /// As the server keeps and sends it.
  package init?(_ value: some LooseValue) {
    guard let unit = value["unit"].string, let place = LonLat(value),
      let time = value["time"].string.flatMap({ Timestamp($0) })
    else { return nil }
    self.init(unit: unit, place: place, time: time, heading: value["heading"].double)
    odometer = value["odometer"].double ?? 0
    counted = LonLat(value["counted"]) ?? place
  }

  /// "E2" and "e2" are one vehicle.
  package static func key(of unit: String) -> String { unit.trimmed.lowercased() }

  /// With the odometer run on. Nil for a report that was overtaken on its way.
  package func following(_ last: VehiclePosition?) -> VehiclePosition? {
    guard let last else { return self }
    guard time >= last.time else { return nil }
    var next = self
    let step = last.counted.meters(to: place)
    let isPossible = last.place.meters(to: place) <= Self.fastest * Double(time.seconds - last.time.seconds + 1)
    next.odometer = last.odometer + (step >= Self.shortestStep && isPossible ? step : 0)
    if step < Self.shortestStep { next.counted = last.counted }
    return next
  }
}
