import TestSupport
import Testing

@testable import BoltBase
@testable import BoltMarks

struct StatusTests {
  private let hydrant = Legend()[MarkKind.hydrant]

  private func condition(_ status: String, of kind: MarkKind) -> Condition {
    kind.condition(of: MarkWords.status(status).nonEmpty)
  }

  @Test(arguments: [
    "", "In Service", "IN_SERVICE", "InService", "ACT", "1 - Active", "A-Active", "Operational",
    "in service, cap missing",
    "In Service - Dead End", "Active (private)", "Active / In Service", "in Betrieb", "En service", "Opérationnel",
    "Activo",
  ])
  func aHydrantWorks(status: String) { #expect(condition(status, of: hydrant) == .working) }

  @Test(arguments: [
    "INOP", "OS", "O/S", "Out", "OutOfService", "Not Active", "In-Active", "Non-Operational", "not usable", "capped",
    "planned",
    "ABN", "N", "0", "außer Betrieb", "Hors service", "Fuera de servicio", "Active - do not use",
    "in service, stem broken",
    "in service, no water", "Active, missing", "in service, cap missing, stem broken",
  ])
  func aHydrantDoesNot(status: String) { #expect(condition(status, of: hydrant) == .notWorking) }

  @Test(arguments: [
    "zzq", "32", "1", "A", "MITFL", "Unknown", "?", "OK?", "In Service 2031", "Active - pending removal",
    "working on it",
    "N Active", "в ремонте",
  ])
  func itIsNotUnderstood(status: String) { #expect(condition(status, of: hydrant) == .notUnderstood) }

  @Test func noWordAfterWorkingIsTakenOnTrust() {
    var random = Seeded(21)
    for _ in 0..<500 {
      let remark = "q" + random.text(from: ["a", "e", "n", "o", "t", " "], most: 8)
      #expect(condition("in service " + remark, of: hydrant) != .working, "\(remark)")
    }
  }

  @Test func taughtWordsComeFirst() {
    var taught = hydrant
    taught.statusWords.working = ["MITFL", "dead end line"]
    taught.statusWords.notWorking = ["Good"]
    #expect(["mitfl", "Dead-End Line", "good"].map { condition($0, of: taught) } == [.working, .working, .notWorking])
  }

  @Test(arguments: [
    ("hazard", "abandoned", false), ("hazard", "fire damaged", false), ("hazard", "closed", false),
    ("hazard", "not resolved", false),
    ("hazard", "resolved", true), ("alert", "road closed", false), ("alert", "closed", false),
    ("alert", "cancelled", true),
    ("key-box", "key missing", false), ("incident", "closed", true),
  ])
  func onlyWhatIsResolvedIsOver(kind: String, status: String, isOver: Bool) {
    #expect(Mark("mark", .kind(kind), .status(status)).isOver(at: Timestamp()) == isOver)
  }

  /// Columns and cells as NAME=CELL.
  @Test(arguments: [
    ("HYD_STATUS=INOP", "inop"), ("Hydrant Status=Active", "active"), ("LIFECYCLES=ABN", "abn"),
    ("Betriebszustand=defekt", "defekt"),
    ("InService=N", "out of service"), ("Operable=1.0", "in service"), ("ACTIVEFLAG=0", "out of service"),
    ("OutOfService=Y", "out of service"), ("OOS=0", "in service"), ("is_active=-1", "in service"), ("ZZ_STATUS=7", "7"),
    ("STATUS=Active,OPERABLE=No", "out of service"), ("STATUS=ACT,ENABLED=0", "act"), ("ENABLED=0", "out of service"),
    ("State=OR,Condition=Fair,Paint_Status=missing,STATUS_DATE=2020", ""), ("STATUS=Active,Condition=Broken", "broken"),
    ("Inspection Status=Due", ""), ("ETAT_PEI=Indisponible", "indisponible"), ("SERV_STAT=Out", "out"),
    ("DateRetired=2019", "retired 2019"), ("DateRetired=1899-12-30", ""), ("STATUS=Active,OOS_DATE=2019", "active"),
  ])
  func theStatusIsFoundUnderAnyName(row: String, status: String) {
    let cells = row.parts(",").compactMap { $0.cut(at: "=") }
    let columns = StatusColumn.find(among: cells.map(\.before))
    #expect(StatusColumn.status(in: columns, of: hydrant) { cells[$0].after } == status)
  }
}
