import BoltBase

/// What a department knows of one building.
package struct PrePlan {
  package let mark: Mark

  /// All else, such as a contact, a code, a photo or a column that Bolt does not know, is private.
  static let publicFields = [
    MarkField.name, "occupancy", "construction", MarkField.hazards, MarkField.sprinklerConnection, MarkField.shutOffs,
    MarkField.lastReview,
  ]
  /// In meters.
  fileprivate static let longestDrive = 1000.0
  private static let wordsForNothing = ["", "none", "no", "na", "nil", "noneknown", "nonenoted"]

  /// Nil for any other kind.
  package init?(_ mark: Mark) {
    guard mark.kind == MarkKind.prePlan else { return nil }
    self.mark = mark
  }

  /// What tells one building from another. Two towns of one binder may have the same address.
  private static func key(of place: MarkPlace) -> String? {
    place.address.map { "\($0.folded) \(place.sheet ?? "")" }
  }

  /// The same on every device, so that two which begin a building's plan apart make one. It is stored, so what goes into
  /// it must never change.
  package static func id(at place: MarkPlace) -> String? {
    key(of: place).map { key in
      var print = Fingerprint()
      print.mix("\(MarkKind.prePlan) \(key)")
      return String(print.value, radix: 16).leftPadded(to: 16, with: "0")
    }
  }

  /// Whether it was given this place's address. A new edition may have moved that to the other end of its drive.
  package func belongs(to place: MarkPlace) -> Bool {
    guard place.address != nil, mark.place.address == place.address else { return false }
    return place.ground.flatMap { mark.place.ground?.meters(to: $0) } ?? 0 <= Self.longestDrive
  }

  package static func saysNothing(_ text: String) -> Bool { wordsForNothing.contains(text.squashed) }

  package var hazards: String? {
    let lines = mark[field: MarkField.hazards]?.lines ?? []
    return lines.filter { !Self.saysNothing($0) }.joined(separator: "; ").nonEmpty
  }
}

extension MarkMap {
  /// A building has one, unless two were made at spots and only later given its address.
  package func prePlans(of place: MarkPlace) -> [Mark] {
    let scope = place.ground.map { MarkScope.area($0.area(within: PrePlan.longestDrive)) } ?? .everywhere
    return lookup(MarkKind.prePlan, scope).filter { PrePlan($0)?.belongs(to: place) == true }
  }
}
