import BoltBase

/// One kind of mark, and how it looks.
package struct MarkKind: Sendable, Packable {
  /// A name for the values of a field from some number up.
  package struct Band: Sendable, Packable {
    package var from = 0.0
    package var name = ""
    package var color: Int?

    package init() {}

    package init(from: Double, name: String, color: Int?) {
      self.from = from
      self.name = name
      self.color = color
    }

    package mutating func exchange(with wire: inout Wire) { wire.pass(&from, &name, &color) }
  }

  /// The bands of one numeric field.
  package struct Scale: Sendable, Packable {
    package var field = ""
    /// In rising order.
    package var bands: [Band] = []

    package init() {}

    package init(field: String, bands: [Band]) {
      self.field = field
      self.bands = bands
    }

    package func band(of value: Double) -> Band? { bands.last { $0.from <= value } ?? bands.first }

    package mutating func exchange(with wire: inout Wire) { wire.pass(&field, &bands) }
  }

  package var id = ""
  package var name = ""
  package var symbol = "•"
  /// 0xRRGGBB.
  package var color = 0x455A64
  /// Suggested fields. A mark may carry any other too.
  package var fields: [String] = []
  package var scales: [Scale] = []
  /// Left out of exports unless asked for, and off the run sheets of other houses.
  package var isPrivate = false
  /// Of a private kind: the fields that may be passed on all the same.
  package var publicFields: [String] = []
  package var statusWords = StatusWords()

  /// The kinds that rules treat in a way of their own.
  package static let note = "note", hydrant = "hydrant", keyBox = "key-box", hazard = "hazard", alert = "alert"
  package static let vehicle = "vehicle", incident = "incident", station = "station", closure = "closure"
  package static let waterSource = "water-source", exit = "exit", defibrillator = "defibrillator"
  package static let medicalCenter = "medical-center", observation = "observation", address = "address"
  package static let run = "vehicle-run", message = "vehicle-message", survey = "survey-legend"
  package static let prePlan = "pre-plan", equipment = "equipment"
  package static let warnings = [alert, hazard, closure]
  package static let waterSupplies = [hydrant, waterSource]
  package static let mobile = [vehicle, equipment]
  package static let indoors = [exit, defibrillator]
  package static let soughtByRoad = waterSupplies + [vehicle]
  /// Of a warning that still holds.
  static let currentStatus = "current"
  /// Of a vehicle that is on a run.
  package static let busyStatus = "busy"
  /// They only keep the books of a job, and are on no map.
  package static let records = [run, message, survey]

  /// An alert without a place is for the whole binder, and equipment may be on a vehicle.
  static func needsPlace(_ kind: String) -> Bool { kind != alert && kind != equipment && !records.contains(kind) }

  /// It tells of a danger, so the safe mistake is to show it.
  package var isWarning: Bool { Self.warnings.contains(id) }

  package init() {}

  package init(
    _ id: String, _ name: String, symbol: String = "•", color: Int = 0x455A64, fields: [String] = [],
    scales: [Scale] = [], isPrivate: Bool = false, publicFields: [String] = []
  ) {
    self.id = id
    self.name = name
    self.symbol = symbol
    self.color = color
    self.fields = fields
    self.scales = scales
    self.isPrivate = isPrivate
    self.publicFields = publicFields
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&id, &name, &symbol, &color)
    wire.pass(&fields, &scales, &isPrivate, &statusWords)
    wire.pass(&publicFields)
  }
}

/// The kinds of mark that a binder has, with their fields, forms and reports.
package struct Legend: Sendable, Packable {
  package var kinds: [MarkKind] = [
    MarkKind(MarkKind.note, "Note", symbol: "N", color: 0x5E35B1),
    MarkKind(MarkKind.hydrant, "Hydrant", symbol: "H", color: 0x1E4FA3, fields: [Flow.field], scales: [flowClasses]),
    MarkKind(MarkKind.keyBox, "Key box", symbol: "K", color: 0x6D4C41, fields: ["code"], isPrivate: true),
    MarkKind(MarkKind.hazard, "Hazard", symbol: "!", color: 0xFFC107),
    MarkKind(
      MarkKind.prePlan, "Pre-plan", symbol: "P", color: 0x283593,
      fields: PrePlan.publicFields + [MarkField.contacts, MarkField.keyBox], isPrivate: true,
      publicFields: PrePlan.publicFields),
    MarkKind(
      MarkKind.waterSource, "Water source", symbol: "W", color: 0x00838F, fields: ["level"], scales: [waterLevels]),
    MarkKind(MarkKind.exit, "Exit", symbol: "E", color: 0x2E7D32, fields: [MarkField.floor]),
    MarkKind(MarkKind.defibrillator, "Defibrillator", symbol: "D", color: 0x00796B, fields: [MarkField.floor]),
    MarkKind(MarkKind.medicalCenter, "Medical center", symbol: "+", color: 0xAD1457),
    MarkKind(MarkKind.alert, "Alert", symbol: "A", color: 0xC62828, fields: ["priority", "until"]),
    MarkKind(MarkKind.incident, "Incident", symbol: "I", color: 0xBF360C, fields: [MarkField.needs]),
    MarkKind(MarkKind.vehicle, "Vehicle", symbol: "V", color: 0x263238, fields: [MarkField.tools] + MarkField.rates),
    MarkKind(
      MarkKind.equipment, "Equipment", symbol: "T", color: 0x546E7A,
      fields: [MarkField.name, MarkField.vehicle, MarkField.lastCheck, MarkField.checkEvery]),
    MarkKind(MarkKind.station, "Station", symbol: "S", color: 0x8E0000),
    MarkKind(MarkKind.closure, "Closure", symbol: "X", color: 0xD84315, fields: ["until"]),
    MarkKind(MarkKind.address, "Address", symbol: "#", color: 0x37474F),
    MarkKind(MarkKind.observation, "Observation", symbol: "O", color: 0x4527A0),
    MarkKind(MarkKind.survey, "Survey", symbol: "S", color: 0x4527A0),
    MarkKind(MarkKind.run, "Run", symbol: "R", color: 0x263238, fields: [MarkField.meters]),
    MarkKind(MarkKind.message, "Message", symbol: "M", color: 0x1451B8, isPrivate: true),
  ]

  package var fields = FieldDefinition.builtIn
  package var forms = Form.builtIn
  package var reports = ReportLayout.builtIn

  /// NFPA 291's classes and colors, for a flow in gallons a minute.
  private static let flowClasses = MarkKind.Scale(
    field: Flow.field,
    bands: [
      .init(from: 0, name: "class C", color: 0xD32F2F), .init(from: 500, name: "class B", color: 0xF57C00),
      .init(from: 1000, name: "class A", color: 0x2E7D32), .init(from: 1500, name: "class AA", color: 0x4FC3F7),
    ])

  /// In percent.
  private static let waterLevels = MarkKind.Scale(
    field: "level",
    bands: [
      .init(from: 0, name: "low", color: 0xD32F2F), .init(from: 34, name: "medium", color: 0xF57C00),
      .init(from: 67, name: "high", color: 0x00838F),
    ])

  /// The built-in kinds.
  package init() {}

  /// A kind that the legend lacks, such as one removed from bolt.ini, still shows, in gray, and counts as private.
  package subscript(id: String) -> MarkKind { position(of: id).map { kinds[$0] } ?? MarkKind(id, id, isPrivate: true) }

  func position(of id: String) -> Int? { kinds.indices.first { kinds[$0].id == id } }

  /// One that nothing describes holds text.
  package subscript(field name: String) -> FieldDefinition { definition(of: name) ?? FieldDefinition(name) }

  private func definition(of name: String) -> FieldDefinition? {
    fields.indices.first { fields[$0].name == name }.map { fields[$0] }
  }

  /// One that the legend has lost still names its records.
  package subscript(form id: String) -> Form { forms.first { $0.id == id } ?? Form(id, id) }

  package func forms(for kind: String) -> [Form] { forms.filter { $0.kinds.contains(kind) } }

  /// Only a field that the kind names is held to its definition, since a table's columns may be called anything.
  package func objection(to field: (name: String, value: String), of kind: MarkKind) -> BoltError? {
    let name = MarkWords.field(field.name)
    guard !name.isEmpty else {
      return BoltError("\(field.name)=\(field.value)", "a field needs a name", "Write NAME=VALUE.")
    }
    guard name == MarkField.until || kind.fields.contains(name) else { return nil }
    return field.value.trimmed.nonEmpty.flatMap { definition(of: name)?.objection(to: $0) }
  }

  /// The kind that a user means.
  package func kind(named name: String) -> Result<MarkKind, BoltError> {
    if let exact = position(of: name) { return .success(kinds[exact]) }
    let typed = MarkWords.kind(name)
    let found = kinds.first { kind in
      [kind.id, kind.id + "s", kind.id.substituting("-", ""), MarkWords.kind(kind.name)].contains(typed)
    }
    if let found { return .success(found) }
    let remedy = typed.suggestion(among: kinds.map { $0.id }) + " A [kind NAME] section in bolt.ini adds one."
    return .failure(BoltError(name, "the legend has no such kind of mark", remedy))
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&kinds, &fields, &forms, &reports) }
}

extension MarkKind {
  /// For a hazard, an alert or a closure, working means that it is still current.
  package func condition(of status: String?) -> Condition {
    guard let status else { return .working }
    if id == Self.hydrant { return statusWords.meaning(of: status) }
    if let taught = statusWords.taughtMeaning(of: status) { return taught }
    if StatusWords.sayResolved(status) { return .notWorking }
    let isOut: Bool
    switch id {
    // "Abandoned" and "road closed" say what the danger is, not that it is over.
    case Self.hazard: isOut = false
    case Self.closure: isOut = ["open", "opened", "reopened", "lifted"].contains(status.squashed)
    case Self.alert: isOut = status == "closed"
    // "Road closed, units en route" and "no water" tell of a call that goes on.
    case Self.incident: isOut = ["closed", "inactive"].contains(status.plainWords.first)
    case Self.note: isOut = StatusWords.sayOutOfUse(status)
    default: isOut = statusWords.meaning(of: status) == .notWorking
    }
    return isOut ? .notWorking : .working
  }
}
