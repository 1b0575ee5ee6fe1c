import BoltBase
import BoltMarks
import BoltPlaces

/// What one column can say of whether a hydrant works.
enum StatusRole: Equatable {
  /// It gives the status, in words or as a flag whose yes means working.
  case status(StatusColumn.Role)
  /// It gives the status in free sentences, one of which must say that it works, and none that it does not.
  case statusInSentences
  /// Anything but no means that it does not work, as under `Broken` or `disused:emergency`.
  case fault
  /// Yes means that it is a suction point.
  case suctionFlag
  case endDate, startDate
  /// What sort of thing the row is. Where `othersAreUnknown`, a value must be known to be a hydrant's.
  case type(othersAreUnknown: Bool)
  /// Codes or flags that are not understood, in a table that says its status nowhere else. Only the usual value is fine.
  case unknownCodes(usual: String)
  case remark(Remark.Setting)
}

/// Gives each column of a table of hydrants its role, by its values and its name.
struct StatusRoles {
  private let table: Table
  private let kind: MarkKind

  /// A list in which fewer are dead than this share has a usual value that means working.
  private static let mostDead = 0.25
  /// In fewer rows, the commonest value may be so by chance.
  static let fewestForUsual = 10

  static let remarkNames: PhraseList = """
    text, note, notes, description, descr, comment*, remark*, memo, fixme, observa*, bemerk*, anmerk*, hinweis, kommentar, notiz, \
    beschreib*, remarque*, comentari*, nota, notas, osservaz*, obs, opmerk*, toelichting, omschrijving
    """
  static let placeNames: PhraseList = """
    location, loc, address, addr, street, road, cross, intersection, city, town, township, county, district, zone, area, ward, \
    subdiv*, neighborhood, name, owner*, user, editor, creator, by, standort, lage, strasse*, adresse, ort, ortsteil*, gemeinde*, \
    rue, voie, commune, situation, emplacement, direccion, calle, ubicacion, municipio, indirizzo, via, comune, ubicazione, \
    endereco, logradouro, rua, bairro, morada, straat*, adres, locatie, plaats*
    """
  private static let typeNames: PhraseList = """
    type, typ, subtype*, assettyp*, hydranttyp*, featuretyp*, kind, category, style, feature, use, purpose, layer, folder, stage, \
    emergency, source, src, supply, pressure, art, bauart, nature, tipo, tipologia, soort, waterbron
    """
  private static let workingNames: PhraseList = """
    has water, water on, charged, pressuri*, efficiente, function*, funktion*, fonction*, funcion*, funzion*, operat*, operab*, operac*, opera, operante, dispon*, usab*, utilisab*, \
    utilizab*, utilizzab*, bruikbaar, werkt, werkend, works, enabled, ok, ativo, actief, nutzbar, einsatz*, betriebsb*, exists
    """
  /// A flag under one of these tells how it is built or kept.
  private static let traits: PhraseList = """
    private, public, priv*, storz, steamer, pumper, gate, gated, valve, valved, isolation, aux, drain*, chamber, metered, meter, \
    locked, breakaway, traffic, potable, bollard*, underground, compression, critical, verified, located, lit, ancillary*, rotation, \
    subtype, dead end, version, new
    """
  private static let owners: PhraseList =
    "public*, publique, priv*, municipal, city, offentlich, pubblico, openbaar, convention*"

  /// A header may be the cut-off start of one of these.
  private static let tellingNames = [
    PhraseList(Array(StatusColumn.roles.keys)), workingNames, Lifetime.endNames, RemarkVocabulary.outages,
    RemarkVocabulary.faults,
  ]

  /// `taken` have another use already.
  static func of(_ table: Table, kind: MarkKind, options: TableOptions, taken: [Column]) throws -> [(
    Column, StatusRole
  )] {
    let finder = StatusRoles(table: table, kind: kind)
    let chosen =
      try table.columns(named: options.status).map { column -> (Column, StatusRole) in
        let role = StatusColumn(position: column.position, name: column.name.text).role
        return (column, role == .negativeFlag ? .fault : .status(column.holds(.flag) ? .flag : role))
      } + table.columns(named: options.outOfService).map { ($0, .fault) }
    let settled = try taken + chosen.map(\.0) + table.columns(named: options.ignored)
    // The surest names first.
    let free = (table.statusNames.map(\.column) + table.columns).distinct.filter { !settled.contains($0) }
    return chosen + (try finder.roles(of: free, isStatusChosen: !chosen.isEmpty))
  }

  private func roles(of columns: [Column], isStatusChosen: Bool) throws -> [(Column, StatusRole)] {
    var roles = isStatusChosen ? [] : columns.compactMap { column in telling(column).map { (column, $0) } }
    let statesWorking = isStatusChosen || roles.contains { $0.1.isStatus && understandsWorking(in: $0.0) }
    if statesWorking { roles.removeAll { $0.1.isStatus && isAboutSomethingElse($0.0) } }
    let rest = columns.filter { column in !column.isEmpty && !roles.contains { $0.0 == column } }
    let isTold = statesWorking || roles.contains { $0.1 != .startDate } || table.column(["emergency"]) != nil
    if !isStatusChosen {
      try refuseDoubt(among: rest.filter { !isTrait($0) }, isTold: isTold)
    }
    return try roles + rest.compactMap { column in try lesserRole(of: column, isTold: isTold).map { (column, $0) } }
  }

  // MARK: Columns that are about the status

  private func telling(_ column: Column) -> StatusRole? {
    let (name, byName) = (column.name, table.statusRole(of: column))
    if let role = roleOfDate(column) { return role }
    guard column.share(of: .date) < 0.5 else { return nil }
    let isFlag = column.holds(.flag) || column.hasRomanceYes
    let sentence = Remark(name.words.joined(separator: " ").replacing("dry hyd", with: "dry hydrant "), in: .category)
    if isFlag, sentence.namesSuctionPoint { return .suctionFlag }
    // Whatever OpenStreetMap puts before "emergency" says that it was one, or is to be.
    if name.text.has(":"), !name.key.hasPrefix("emergency"),
      column.values.contains(where: { $0.text == "fire_hydrant" })
    {
      return .fault
    }
    if byName == .negativeFlag || Remark.faultIsAllOf(name)
      || (isFlag && (beginsOutage(column) || Lifetime.endNames.isAllOf(name.words)))
    {
      return isUsualState(name.text, in: column) ? nil : .fault
    }
    if byName == .words, column.share(where: { Content.sentence.fits($0) && meaning(of: $0) != .working }) >= 0.7,
      column.values.count > 3
    {
      return .statusInSentences
    }
    if byName == .words { return isOfOwnersOrStates(column) ? nil : .status(.words) }
    if byName == .flag { return .status(.flag) }
    guard isFlag else { return holdsStatuses(column) ? .status(.words) : nil }
    if sentence.forbids { return .fault }
    let core = coreWords(of: name).joined()
    // Esri's ENABLED is of its network, and may be off for a whole town.
    guard core != "enabled" || column.share(where: { StatusColumn.flag($0) == false }) < Self.mostDead else {
      return nil
    }
    let isWorkingName = Self.workingNames.isAllOf(coreWords(of: name))
    return isWorkingName || (core.count > 3 && StatusVocabulary.working.contains(core) && !core.has("built"))
      ? .status(.flag) : nil
  }

  private func roleOfDate(_ column: Column) -> StatusRole? {
    if Lifetime.isEnd(column) || (table.statusRole(of: column) == .endDate && Remark.faultIsAllOf(column.name)) {
      return .endDate
    }
    guard column.share(of: .date) >= 0.5 else { return nil }
    if Lifetime.isStart(column) { return .startDate }
    // The day of an outage may be long over, where another column says so.
    return table.statusRole(of: column) == .endDate
      || (Remark.faultIsAllOf(column.name) && !column.name.key.has("date")) ? .endDate : nil
  }

  /// `DECOMM` and `hors_servi`.
  private func beginsOutage(_ column: Column) -> Bool {
    let start = coreWords(of: column.name).joined()
    let lists = [RemarkVocabulary.outages, "abandoned"]
    return start.count >= 6 && !isTrait(column) && lists.contains { $0.hasPhrase(begunBy: start) }
      && !StatusVocabulary.working.contains { $0.hasPrefix(start) }
  }

  /// France's "statut" is the owner, and an "estado" beside the town is the state.
  private func isOfOwnersOrStates(_ column: Column) -> Bool {
    let isBesideTown =
      column.name.key == "estado" && table.columns.contains { $0.name.mentions("municipio, cidade, ciudad") }
    let isState =
      isBesideTown && column.values.count == 1
      && column.share { meaning(of: $0) == .notUnderstood && !Remark($0, in: .freeText).forbids } == 1
    return isState || column.share { Self.owners.isIn($0.plainWords) } >= 0.8
  }

  private func namesHydrant(_ text: String) -> Bool {
    text.plainWords.count <= 3 && RemarkVocabulary.hydrants.isIn(text.plainWords)
  }

  private func coreWords(of name: ColumnName) -> [String] { name.words.filter { !Remark.headerFillers.contains($0) } }

  /// `Dry` or `Closed` for most of a list is how its hydrants are built.
  private func isUsualState(_ name: String, in column: Column) -> Bool {
    let yesCount = column.values.filter { StatusColumn.flag($0.text) == true }.reduce(0) { $0 + $1.count }
    return Remark.usualStates.contains(name.squashed) && table.rowCount >= Self.fewestForUsual
      && 2 * yesCount > table.rowCount
  }

  private func meaning(of text: String) -> Condition { kind.statusWords.meaning(of: MarkWords.status(text)) }

  private func holdsStatuses(_ column: Column) -> Bool {
    guard column.hasFewValues, !column.name.mentions(Self.remarkNames), !isOfSideMatter(column) else { return false }
    let meanings = column.values.map { (key: $0.text.squashed, meaning: meaning(of: $0.text)) }
    let hasDead = meanings.contains { $0.meaning == .notWorking && $0.key.count > 2 }
    let isPlain = meanings.contains { key, meaning in
      meaning == .working && !Content.flag.fits(key)
        && (!StatusVocabulary.vague.contains(key) || (hasDead && key == "act"))
    }
    return isPlain && column.share { meaning(of: $0) != .notUnderstood } >= 0.3
  }

  private func understandsWorking(in column: Column) -> Bool {
    column.values.contains { meaning(of: $0.text) == .working || StatusColumn.flag($0.text) == true }
  }

  /// Beside a column that says which work, one that would leave none is not a status, whatever it is called.
  private func isAboutSomethingElse(_ column: Column) -> Bool {
    guard !column.isEmpty, !understandsWorking(in: column), !column.holds(.flag) else { return false }
    return table.rowCount >= Self.fewestForUsual && column.filledShare > 0.5
  }

  // MARK: Columns that cannot be told

  private func isTrait(_ column: Column) -> Bool {
    FlowColumns.holdsFlows(column) || column.name.mentions(Self.traits) || isOfSideMatter(column)
      || column.name.mentions(RemarkVocabulary.upkeep)
  }

  private func isOfSideMatter(_ column: Column) -> Bool {
    !column.name.mentions(Self.remarkNames)
      && (column.name.mentions(RemarkVocabulary.minorParts) || column.name.mentions(RemarkVocabulary.paperwork))
  }

  private func holdsCodes(_ column: Column) -> Bool {
    (2...8).contains(column.values.count) && column.distinctShare <= 0.5
      && column.values.allSatisfy {
        $0.text.count <= 3 && (Content.flag.fits($0.text) || meaning(of: $0.text) != .notWorking)
      }
  }

  private func refuseDoubt(among columns: [Column], isTold: Bool) throws {
    let doubtful =
      table.columnOfUnknownMeaning(among: columns, tellingNames: Self.tellingNames)
      ?? columns.first { $0.couldTellWhatIsGone && coreWords(of: $0.name).joined().count < 3 }
      ?? columns.first { !isTold && holdsCodes($0) && ($0.name.isGeneric || $0.name.isStart(ofAny: Self.tellingNames)) }
      // Where only some rows say "hydrant", those may be the ones that are, or the ones that were.
      ?? columns.first { column in
        column.filledShare < 1 && column.values.count == 1 && namesHydrant(column.values[0].text)
          && (column.name.isGeneric || column.name.isStart(ofAny: Self.tellingNames))
      }
    if let doubtful { throw ambiguity(of: doubtful) }
  }

  private func ambiguity(of column: Column) -> BoltError {
    BoltError(
      table.file, "its column \(column.withExamples) could say which hydrants work, or which do not, or neither",
      "Name it with --status-column if it holds statuses or its yes means working, with --out-of-service-column if it marks "
        + "those that do not work, or with --ignore-column.")
  }

  // MARK: The rest

  private func lesserRole(of column: Column, isTold: Bool) throws -> StatusRole? {
    if column.holds(.flag) {
      // A name of several words has its own subject, and was read as a remark is. One unknown word may be any state.
      let isOneWord = coreWords(of: column.name).count == 1 && column.name.key.count <= "OutOfService".count
      return isTold || !isOneWord || isTrait(column) ? nil : try unknownFlag(column)
    }
    let isTypeByName = column.name.mentions(Self.typeNames) && !isOfSideMatter(column) && !column.holds(.streetType)
    let isRemarkByName = column.name.mentions(Self.remarkNames)
    let hydrantShare = column.share(where: namesHydrant)
    let namesHydrants = column.hasFewValues && hydrantShare >= 0.5 && column.share(of: .identifier) < 0.5
    if namesHydrants,
      isTypeByName || column.name.isGeneric
        || column.values.contains(where: { ["hydrant", "firehydrant"].contains($0.text.squashed) }) && !isRemarkByName
    {
      return .type(othersAreUnknown: true)
    }
    if isTypeByName, !isRemarkByName, column.hasFewValues {
      let isOwnType = coreWords(of: column.name).count == 1 && column.name.key.has("typ")
      let isUnknown =
        !isTold && isOwnType && holdsCodes(column) && column.share { RemarkVocabulary.builds.isIn($0.plainWords) } < 0.5
      return isUnknown ? .unknownCodes(usual: column.values[0].text) : .type(othersAreUnknown: false)
    }
    // Among many numbers or dates, a few words may lie outside the sample.
    let mayHoldWords = !column.hasFewValues || column.values.contains { $0.text.contains(where: \.isLetter) }
    guard mayHoldWords, !column.holds(.globalID), !column.values[0].text.has("://") else { return nil }
    return .remark(setting(of: column))
  }

  private func unknownFlag(_ column: Column) throws -> StatusRole? {
    let yesCount = column.values.filter { StatusColumn.flag($0.text) == true }.reduce(0) { $0 + $1.count }
    let noCount = column.filledCount - yesCount
    // A flag that is only ever set leaves the other rows empty.
    let usual = noCount == 0 ? "" : column.values[0].text
    let rareCount = noCount == 0 ? yesCount : min(yesCount, noCount)
    guard yesCount > 0, yesCount < table.rowCount else { return nil }
    if Double(rareCount) <= Self.mostDead * Double(table.rowCount) { return .unknownCodes(usual: usual) }
    guard table.rowCount >= Self.fewestForUsual else { throw ambiguity(of: column) }
    return nil
  }

  private func setting(of column: Column) -> Remark.Setting {
    let isRemarkByName = column.name.mentions(Self.remarkNames) && !column.name.mentions(Self.placeNames)
    if isRemarkByName { return .freeText }
    let namesPlaces =
      column.share { Content.streetName.fits(AddressPoint.all(inFullAddress: $0).first?.street ?? $0) } >= 0.5
    if column.holds(.number) || column.holds(.date) { return .category }
    if namesPlaces || (column.holds(.identifier) && column.distinctShare > 0.9 && column.values.count > 2) {
      return .names
    }
    guard !column.name.isGeneric else { return .freeText }
    if column.name.mentions(Self.placeNames) { return .names }
    if isOfSideMatter(column) { return .sideMatter }
    return column.distinctShare < 0.2 && column.share(of: .sentence) < 0.5 ? .category : .freeText
  }
}

extension StatusRole {
  var isStatus: Bool { if case .status = self { true } else { false } }
}
