import BoltBase

/// Which marks a report lists, in what order, and what it says of each.
package struct ReportLayout: Sendable, Packable {
  /// With `history`, each record has a row.
  package enum Rows: String, Sendable, PackableCase { case all, due, faulty, history }
  package enum Order: String, Sendable, PackableCase { case name, due, walk, trend, distance }

  package var id = "", name = "", kind = MarkKind.hydrant
  /// The one that is due. Without it, the first of the kind's that has a period.
  package var form: String?
  package var rows = Rows.all
  package var order = Order.name
  /// Any but those that the report engine knows is a field or an answer.
  package var columns = ["number", "place", "status"]

  package init() {}

  package init(
    _ id: String, _ name: String, of kind: String = MarkKind.hydrant, form: String? = nil, rows: Rows = .all,
    order: Order = .name, columns: String = "number place status"
  ) {
    (self.id, self.name, self.kind, self.form) = (id, name, kind, form)
    (self.rows, self.order, self.columns) = (rows, order, columns.words)
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&id, &name, &kind, &form)
    wire.pass(&rows, &order, &columns)
  }

  static let builtIn = [
    ReportLayout(
      "round", "Hydrant round", form: Form.hydrantCheck, rows: .due, order: .walk, columns: "number place fault due"),
    ReportLayout(
      "flow-round", "Flow test round", form: Form.flowTest, rows: .due, order: .walk, columns: "number place fault due"),
    ReportLayout(
      "repairs", "Hydrants for the water company", rows: .faulty,
      columns: "number place coordinates fault date by remarks"),
    ReportLayout(
      "hydrants", "Hydrant checks and tests", rows: .history,
      columns: "number place date form static residual result by"),
    ReportLayout(
      "pre-plans", "Pre-plans", of: MarkKind.prePlan, order: .due, columns: "place name occupancy hazards due"),
    ReportLayout("equipment", "Equipment", of: MarkKind.equipment, order: .due, columns: "number name place fault due"),
    ReportLayout(
      "rising", "Rising near me", of: MarkKind.waterSource, order: .trend, columns: "number reading distance"),
  ]
}
