import BoltBase

/// The names of the fields that Bolt itself reads or writes. A mark may carry any others too.
package enum MarkField {
  package static let until = "until", priority = "priority"
  /// `stage_unit`, `stage_forecast` and `stage_sensor` belong to `stage`.
  package static let unitSuffix = "_unit", forecastSuffix = "_forecast", sensorSuffix = "_sensor"
  /// What an incident needs, and what a vehicle carries.
  package static let needs = "needs", tools = "tools"
  /// Of an incident: where dispatch has put it, as a latitude and a longitude.
  package static let postedPlace = "posted_place"
  /// Of an incident: `hydrant_of_e2` names the hydrant that E2 has taken.
  package static let hydrantPrefix = "hydrant_of_"
  /// What a vehicle costs to run.
  package static let rates = ["fuel_use", "fuel_price", "distance_cost", "hourly_cost"]
  /// How far a vehicle drove on a run.
  package static let meters = "meters"
  /// Of an observation in a survey.
  package static let symbol = "symbol", round = "round"
  /// Of one on its survey's own picture: percent of the width from the left, and of the height from the top.
  package static let pictureX = "picture_x", pictureY = "picture_y"
  /// Of a hydrant: the day on which its flow was measured, and why that may be wrong.
  package static let flowDate = "flow_date", flowDoubt = "flow_doubt"
  /// Of a pre-plan.
  package static let name = "name", hazards = "hazards", sprinklerConnection = "sprinkler_connection"
  package static let shutOffs = "shut_offs", keyBox = "key_box", contacts = "contacts", lastReview = "last_review"
  /// Of equipment: the number of the vehicle that it is on, and its own period between checks.
  package static let vehicle = "vehicle", checkEvery = "check_every", lastCheck = "last_check"
  package static let floor = "floor"
}

extension Mark {
  /// What is said on the radio.
  package var shortName: String { ref ?? text.lines.first?.nonEmpty ?? self[field: MarkField.name] ?? shortID }

  /// Of equipment: the vehicle that it is on, unless it has been given a place since.
  package var carrier: String? {
    guard kind == MarkKind.equipment, let field = fields.first(where: { $0.name == MarkField.vehicle }) else {
      return nil
    }
    return field.time >= placed ? field.value : nil
  }

  package var postedPlace: LonLat? {
    let degrees = (self[field: MarkField.postedPlace] ?? "").parts(",").compactMap { Double(decimal: $0.trimmed) }
    return degrees.count == 2 ? LonLat(lon: degrees[1], lat: degrees[0]) : nil
  }
}

extension LonLat {
  /// As `Mark.postedPlace` reads it.
  package var asField: String { "\(lat.plain), \(lon.plain)" }
}
