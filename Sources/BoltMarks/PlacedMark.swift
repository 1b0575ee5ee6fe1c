import BoltBase

/// A mark on today's edition, at one moment.
package final class PlacedMark: Sendable {
  package struct Spot: Sendable {
    package let sheet: String
    package let page: Int
    /// Nil for the whole sheet.
    package let point: Point?
  }

  /// A measured field, in the words of the legend's bands if it has any.
  package struct Reading: Sendable {
    package let field: Mark.Field
    package let band: MarkKind.Band?
    /// "rising", "falling" or "steady", if it was measured before.
    package let trend: String?
    /// Nil for a hydrant's flow, whose day is in `flow_date` where that is known.
    package let measured: Timestamp?
    let flow: Flow?
    /// Where the field of that name gives one.
    package let unit: String?
    /// Why it may be wrong.
    package let doubt: String?

    /// "low, falling, 5 min ago".
    package func inWords(at now: Timestamp) -> String {
      [band?.name, trend, measured?.ageInWords(at: now), doubt].compactMap { $0 }.joined(separator: ", ")
    }

    /// A flow in the crew's units, and anything else as it was given.
    package func value(inFeet: Bool?) -> String {
      flow?.inWords(inFeet: inFeet) ?? field.value + (unit.map { " " + $0 } ?? "")
    }
  }

  package let mark: Mark
  package let kind: MarkKind
  package let isAvailable: Bool
  /// Every sheet that shows it, its own first.
  package let spots: [Spot]
  /// Its own, or else where its sheet has since been found to lie.
  package let ground: LonLat?

  private static let gray = 0x757575

  init(mark: Mark, kind: MarkKind, isAvailable: Bool, spots: [Spot], ground: LonLat?) {
    self.ground = ground
    self.mark = mark
    self.kind = kind
    self.isAvailable = isAvailable
    self.spots = spots
  }

  package var title: String {
    let name = kind.fields.contains(MarkField.name) ? mark[field: MarkField.name] : nil
    return [kind.name, mark.ref, name].compactMap { $0 }.joined(separator: " ")
  }

  package var isHydrant: Bool { mark.kind == MarkKind.hydrant }

  /// An engine on its way is not available, and is not broken either.
  package var isCrossedOut: Bool {
    !isAvailable && !(mark.kind == MarkKind.vehicle && mark.status == MarkKind.busyStatus)
  }

  /// An observation's own, and otherwise its kind's.
  package var symbol: String { ownSymbol?.sign ?? kind.symbol }
  private var ownSymbol: SurveySymbol? { mark.isSurveyEntry ? SurveySymbol(of: mark) : nil }

  /// 0xRRGGBB.
  package var color: Int { isAvailable ? readings.first?.band?.color ?? ownSymbol?.color ?? kind.color : Self.gray }

  /// The sheet that it was put on, if no sheet of this edition is known to show that map.
  package var unplacedFrom: String? { spots.isEmpty ? mark.place.sheet : nil }

  /// Whether it is unplaced and could be anywhere, so that every crew should hear of it.
  package var isStrayWarning: Bool {
    unplacedFrom != nil && mark.place.ground == nil && kind.isWarning
  }

  /// Why its status is less than sure, if it is.
  package var statusDoubt: String? {
    let conflict = mark.claims.conflict
    guard conflict.isEmpty else { return "CONFLICT: \(conflict.inWords)" }
    return mark.condition == .notUnderstood ? "status not understood" : nil
  }

  /// What else was changed apart, if anything.
  package var conflictInWords: String? {
    guard !mark.conflicts.isEmpty else { return nil }
    return "CONFLICT: " + mark.conflicts.map { $0.inWords(hidingValues: false) }.joined(separator: "; ")
  }

  package var readings: [Reading] {
    let hasGauge = mark.kind == MarkKind.waterSource
    let gauged = mark.fields.filter { hasGauge && mark[field: $0.name + MarkField.unitSuffix] != nil }
    return (kind.scales + gauged.map { MarkKind.Scale(field: $0.name, bands: []) }).distinct { $0.field }.compactMap(
      reading)
  }

  /// The fields that only say more of a reading.
  package static func helperFields(of readings: [Reading]) -> [String] {
    let suffixes = [MarkField.unitSuffix, MarkField.forecastSuffix, MarkField.sensorSuffix]
    return readings.flatMap { reading in suffixes.map { reading.field.name + $0 } } + [MarkField.flowDoubt]
  }

  private func reading(on scale: MarkKind.Scale) -> Reading? {
    guard let field = mark.fields.first(where: { $0.name == scale.field }) else { return nil }
    let isFlow = isHydrant && field.name == Flow.field
    let flow = isFlow ? Flow(field.value) : nil
    guard let value = isFlow ? flow?.gallonsPerMinute : MarkWords.number(in: field.value) else { return nil }
    // A flow that has only gained its unit has not changed.
    let previous = field.previous.flatMap { isFlow && field.value.has("(\($0)") ? nil : $0 }
    let trend = previous.flatMap(MarkWords.number).map { before in
      if value == before { "steady" } else if value > before { "rising" } else { "falling" }
    }
    return Reading(
      field: field, band: scale.band(of: value), trend: trend, measured: isHydrant ? nil : field.time, flow: flow,
      unit: mark[field: field.name + MarkField.unitSuffix], doubt: isFlow ? mark[field: MarkField.flowDoubt] : nil)
  }

  /// What may be passed on of it. Nil for nothing.
  package var publicPart: PlacedMark? {
    guard kind.isPrivate else { return self }
    return mark.publicPart(as: kind).map {
      PlacedMark(mark: $0, kind: kind, isAvailable: isAvailable, spots: spots, ground: ground)
    }
  }

  /// As seen on one sheet; nil if that does not show it.
  func on(_ sheet: String) -> PlacedMark? {
    let there = spots.filter { $0.sheet == sheet }
    guard !there.isEmpty else { return nil }
    return PlacedMark(
      mark: mark, kind: kind, isAvailable: isAvailable, spots: there + spots.filter { $0.sheet != sheet },
      ground: ground)
  }
}

/// A color as 0xRRGGBB.
extension Int {
  /// Black or white, whichever can be read on this color.
  package var contrastingInk: Int {
    let red = self / 0x10000
    let green = self / 0x100 % 0x100
    let blue = self % 0x100
    let brightness = 0.3 * Double(red) + 0.6 * Double(green) + 0.1 * Double(blue)
    return brightness > 150 ? 0x000000 : 0xFFFFFF
  }
}
