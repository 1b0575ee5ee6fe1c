import BoltBase

/// A column of someone's table that says whether a thing works.
package struct StatusColumn: Sendable, Equatable {
  package enum Role: Sendable {
    /// Words or codes.
    case words
    /// Yes means working, as under InService.
    case flag
    /// Yes means not working, as under OutOfService.
    case negativeFlag
    /// About something nearby, such as the last inspection. It counts only where it plainly says not working.
    case hint
    /// The day on which it was retired, if it was.
    case endDate
  }

  package let position: Int
  package let role: Role

  package static let inService = "in service", outOfService = "out of service"

  /// One that is known to hold a status, whatever its name.
  package init(position: Int, name: String) {
    self.position = position
    let named = Self.role(ofName: name)
    role = named == .flag || named == .negativeFlag ? named ?? .words : .words
  }

  package init(position: Int, role: Role) {
    self.position = position
    self.role = role
  }

  /// Those whose names say so, the surest first.
  package static func find(among names: [String]) -> [StatusColumn] {
    let known = names.indices.compactMap { position in
      role(ofName: names[position]).map { StatusColumn(position: position, role: $0) }
    }
    let sure = known.filter { $0.role == .words } + known.filter { $0.role == .flag || $0.role == .negativeFlag }
    let others = names.indices.filter { position in !known.contains { $0.position == position } }
    // ZZ_STATUS, and Esri's ENABLED, are the status only for want of a better.
    let lastResorts = others.compactMap { position -> StatusColumn? in
      let name = names[position].squashed
      if name == "enabled" { return sure.isEmpty ? StatusColumn(position: position, role: .flag) : nil }
      if endWords.contains(where: name.has), name.has("date") || name.hasSuffix("dt") {
        return sure.isEmpty ? StatusColumn(position: position, role: .endDate) : nil
      }
      let saysStatus = name.has("status") || name.hasSuffix("stat")
      guard saysStatus, !otherSubjects.contains(where: name.has) else { return nil }
      return StatusColumn(
        position: position, role: sure.isEmpty && !hintSubjects.contains(where: name.has) ? .words : .hint)
    }
    return sure + lastResorts + known.filter { $0.role == .hint }
  }

  /// What a row says: the worst of its cells, and of equals the first. Empty if none says anything.
  package static func status(in columns: [StatusColumn], of kind: MarkKind, cell: (Int) -> String?) -> String {
    let said = columns.compactMap { column in cell(column.position).flatMap(column.status) }
    guard said.count > 1 else { return said.first ?? "" }
    return said.max { kind.condition(of: $0) < kind.condition(of: $1) } ?? ""
  }

  /// Nil if the cell says nothing.
  package func status(of cell: String) -> String? {
    guard let words = MarkWords.status(cell).nonEmpty else { return nil }
    switch role {
    case .words: return words
    case .hint: return StatusWords.holdDeadPhrase(cell.plainWords) && !cell.squashed.has("deadend") ? words : nil
    case .endDate:
      // Databases write "never" as a day at either end of time.
      let isNever =
        ["1899", "1900", "9999"].contains(where: cell.has) || !cell.utf8.contains { $0.isDigit && $0 != "0" }
      return isNever ? nil : "retired " + words
    case .flag: return Self.flag(cell).map { $0 ? Self.inService : Self.outOfService } ?? words
    case .negativeFlag: return Self.flag(cell).map { $0 ? Self.outOfService : Self.inService } ?? words
    }
  }

  /// Nil for what is neither yes nor no. Access writes yes as -1.
  package static func flag(_ cell: String) -> Bool? {
    if let number = Double(decimal: cell) { return [0, 1].contains(abs(number)) ? number != 0 : nil }
    let word = cell.squashed
    if ["y", "yes", "t", "true", "x", "j", "ja", "wahr", "oui", "vrai", "si", "sim"].contains(word) { return true }
    return ["n", "no", "f", "false", "nein", "falsch", "non", "faux", "falso", "nao", "nee"].contains(word)
      ? false : nil
  }

  // MARK: Names

  private static func role(ofName name: String) -> Role? {
    var core = (name.cut(at: "(")?.before ?? name).squashed
    if let known = roles[core] { return known }
    if let prefix = prefixes.first(where: { core.hasPrefix($0) }) { core.removeFirst(prefix.count) }
    if let known = roles[core] { return known }
    if let suffix = suffixes.first(where: { core.hasSuffix($0) }) { core.removeLast(suffix.count) }
    return roles[core]
  }

  private static let prefixes = [
    "firehydrant", "hydranten", "hydrant", "hydr", "hyd", "fh", "asset", "feature", "facility", "current", "is",
  ]
  private static let suffixes = [
    "description", "desc", "code", "cd", "flag", "fla", "flg", "ind", "yn", "text", "txt", "hydrant", "pei",
  ]

  /// A shapefile cuts a name to ten letters, so some stand here cut too.
  package static let roles: [String: Role] = {
    let names: [(Role, String)] = [
      (
        .words,
        """
        status stat sts hydrantst hydrantsta lifecyclestatus lifecyclestate lifecycle lifecycles lifecyclest lcstatus \
        operationalstatus operationalstate operatingstatus operationstatus operstatus opstatus opstat servicestatus \
        servicestate servicest servicesta svcstatus servstatus availability statut etat disponibilite estado estatus \
        situacion situacao stato zustand betriebszustand betriebsstatus toestand tila
        """
      ),
      (
        .flag,
        """
        inservice inserv insvc insrvc operable operational operationa operating operative active working functional \
        functioning usable available inuse serviceable aktiv inbetrieb betriebsbereit einsatzbereit actif enservice \
        dispo disponible inbedrijf activo operativo enservicio attivo
        """
      ),
      (
        .negativeFlag,
        """
        outofservice outofservi outofser outofserv outofsvc outservice oos outoforder notinservice inactive inoperable inop \
        abandoned retired removed disused decommissioned disabled bagged ausserbetrieb defekt horsservice fueradeservicio
        """
      ),
      (.hint, "state condition cond service"),
    ]
    var roles: [String: Role] = [:]
    for (role, list) in names {
      for name in list.parts(" ") { roles[name] = role }
    }
    return roles
  }()

  private static let endWords = ["retire", "abandon", "remov", "decommission", "oos", "outofserv"]
  private static let otherSubjects = [
    "date", "time", "paint", "color", "gps", "survey", "owner", "data", "edit", "review", "geocod", "match", "marker",
    "cap", "user", "photo", "snow", "qc", "qa", "map", "sync", "gis", "verif", "flood", "sewer", "tax", "permit",
    "marital",
    "bike", "pav", "istat", "wostat",
  ]
  private static let hintSubjects = [
    "insp", "test", "maint", "repair", "flush", "valve", "work", "prev", "comment", "note",
  ]
}
