import BoltBase
import BoltMarks

/// What the card and the run sheet say of a pre-plan. Of a neighbor's, that is only its hazards.
package struct PlanSummary {
  let hazards: String?
  let isOwn: Bool
  private(set) var building: [String] = []
  /// For a crew that has arrived.
  private(set) var entry: [String] = []
  private var contacts: [String] = []

  fileprivate init(_ plan: PrePlan, kind: MarkKind, isOwn: Bool) {
    (hazards, self.isOwn) = (plan.hazards, isOwn)
    guard isOwn else { return }
    let mark = plan.mark
    func value(_ name: String) -> String? { mark[field: name]?.lines.joined(separator: "; ") }
    func labeled(_ name: String) -> String? { value(name).map { "\(FieldDefinition(name).label): \($0)" } }
    // Silence must not pass for "none".
    if value(MarkField.hazards) == nil {
      building = [mark.commentCount > 0 ? "HAZARDS NOT ENTERED: see its pages" : "Hazards not entered"]
    }
    // A column that Bolt did not know may hold a danger too.
    let others = mark.fields.filter { !kind.fields.contains($0.name) && !PrePlan.saysNothing($0.value) }
    building += ([value("occupancy"), value("construction"), mark.text.nonEmpty] + others.map { labeled($0.name) })
      .compactMap { $0 }
    entry = [MarkField.keyBox, MarkField.sprinklerConnection, MarkField.shutOffs].compactMap(labeled)
    contacts = [MarkField.contacts].compactMap(labeled)
  }

  package var inWords: String {
    ((hazards.map { ["HAZARDS: " + $0] } ?? []) + building + entry + contacts).joined(separator: ". ")
  }
}

extension Briefing.Note {
  /// Nil for any other mark, and for a neighbor's plan without hazards.
  package var plan: PlanSummary? {
    PrePlan(placed.mark).flatMap { isOwnPlan || isUrgent ? PlanSummary($0, kind: placed.kind, isOwn: isOwnPlan) : nil }
  }
}
