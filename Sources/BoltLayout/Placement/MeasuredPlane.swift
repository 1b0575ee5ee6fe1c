import BoltBase

/// The plane in which georeferencing or `bolt place` lays the sheets. Its unit is a point of a sheet of the usual scale.
struct MeasuredPlane: Sendable {
  /// The georeferencing whose page serves as the plane. Nil where the sheets are only fitted to one another.
  let ground: Georeference?

  /// Scales that differ by less than this share are one scale.
  private static let scaleTolerance = 0.05

  /// Nil unless half of the `deciding` sheets have a place in it. Its unit is usual among the `typical` ones.
  init?(deciding: [Sheet], typical: [Sheet]) {
    func isEnough(_ count: Int) -> Bool { count > 0 && count * 2 >= deciding.count }
    if isEnough(deciding.count { $0.firstPage?.georeference != nil }) {
      ground = Self.usual(of: typical.compactMap { $0.firstPage?.georeference })
    } else if isEnough(deciding.count { $0.placement?.toPlane != nil }) {
      ground = nil
    } else {
      return nil
    }
  }

  var source: String { ground == nil ? "`bolt place`" : "georeferencing" }

  func placement(of sheet: Sheet, page: Int = 1) -> Transform? {
    guard let ground else { return page == 1 ? sheet.placement?.toPlane : nil }
    guard let info = sheet.info.pages.dropFirst(page - 1).first, let own = info.georeference else { return nil }
    let corners = info.frame.corners
    return Transform(fitting: corners, to: corners.map { ground.flatPoint(of: own.place(of: $0)) })
  }

  static func isScale(_ scale: Double, near usual: Double) -> Bool { abs(scale / usual - 1) < scaleTolerance }

  /// The middle one of the usual scale.
  private static func usual(of references: [Georeference]) -> Georeference? {
    guard let scale = references.map(\.metersPerPoint).median else { return nil }
    let typical = references.filter { isScale($0.metersPerPoint, near: scale) }
    return typical.dropFirst(typical.count / 2).first
  }
}
