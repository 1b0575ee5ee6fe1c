import BoltLayout
import BoltMarks
import BoltRouting

/// A column that says whether an engine may drive on a line.
struct RoadColumn {
  enum Role { case roadClass, status, access, flag, remark }

  let column: Column
  let role: Role
  /// By value. One that is missing is not understood.
  private(set) var verdicts: [String: RoadVerdict] = [:]

  private(set) var roadClasses: [String: Centerline.Class] = [:]
  /// It holds only the town's own codes.
  private(set) var isOpaque = false

  /// OpenStreetMap's and HERE's, of which the first that a line has counts.
  static let accessKeys = ["emergency", "aremerveh", "motorcar", "arauto", "motorvehicle", "vehicle", "access"]
  private static let accessNames: PhraseList = "access, acces, acceso, accesso, acesso, zugang, toegang"
  private static let classNames: PhraseList = """
    fcc, clase, objektart, highway, fclass, class*, roadclass*, roadtype, mtfcc, cfcc, type, subtype, category, nature, fcode, funcl*, klasse, art, tipo, \
    tipologia, categor*, soort, bst
    """
  /// With no more than these beside it, a class or a type is the road's own.
  private static let ownWords: PhraseList = """
    road, rd, street, st, str, seg, segment, feature, feat, func*, fun, f, code, cd, desc*, d, sub, route, carto*, cl, centerline, \
    strasse*, voie, via, weg, de
    """
  private static let namesOfOpenFlags: PhraseList =
    "open, built, drivable, driveable, routable, navigable, passable, exists, constructed"
  /// A line that has any value under one of these is no road, unless it also has a road's class.
  private static let otherLines = ["waterway", "railway", "aerialway", "barrier", "power"]
  private static let otherSubjects: PhraseList = """
    side*, bike*, bicycle, cycle*, foot, horse, hgv, truck*, bus, psv, park*, drain*, curb*, median, shoulder*, pav*, lit, \
    snow*, plow*, sweep*, trail*, cross*, owner*, maint*, project*, work*, source, juris*, left, right, l, r
    """
  /// Fewer lines of an unknown class are too few to show that they are streets.
  private static let fewestLines = 5

  /// Nil if the column is about something else. `isStreet` tells by a row's name whether it is one.
  init?(
    _ column: Column, in table: Table, file: CenterlineFile, isStreet: (Table.Row) -> Bool
  ) {
    let byName = table.statusRole(of: column)
    guard !column.isEmpty, column.hasFewValues, let (role, isStrict) = Self.role(of: column, byName: byName) else {
      return nil
    }
    self.column = column
    self.role = role
    let (open, closed) = (Self.lesson(file.open), Self.lesson(file.closed))
    for (value, _) in column.values {
      let taught: RoadVerdict? =
        closed.contains(value.squashed) ? .noRoad : open.contains(value.squashed) ? .road(.open) : nil
      verdicts[value] = taught ?? meaning(of: value, byName: byName)
      if role == .roadClass { roadClasses[value] = RoadVocabulary.roadClass(named: value) }
    }
    isOpaque = verdicts.isEmpty
    let unknown = column.values.filter { verdicts[$0.text] == nil }
    let streetCounts =
      role == .roadClass && !unknown.isEmpty
      ? table.rows.filter { row in row[column].map { verdicts[$0] == nil } == true && isStreet(row) }.compactMap {
        $0[column]
      }.tally : [:]
    for (value, count) in unknown {
      let areStreets = (isOpaque || count >= Self.fewestLines) && streetCounts[value, default: 0] * 10 >= count * 7
      if !isStrict || areStreets || value == column.usualValue { verdicts[value] = .road(.open) }
    }
  }

  private static func lesson(_ words: String?) -> Set<String> { Set((words ?? "").parts(",").map(\.squashed)) }

  /// Where it is not strict, the column is mostly about something else, and only what is understood in it counts.
  private static func role(of column: Column, byName: StatusColumn.Role?) -> (Role, isStrict: Bool)? {
    let name = column.name
    // Oak Trail is a street.
    if column.holds(.streetType), ["postyp", "posttyp", "pretyp", "suf"].contains(where: name.key.has) { return nil }
    // A limited-access highway is open to all.
    let isAccess =
      name.mentions(accessNames)
      && !name.mentions("control*, ctrl, limit*, conditional, lanes, point*, backward, forward")
    if name.isAmong(accessKeys) || (isAccess && !RoadVocabulary.closes(name)) { return (.access, true) }
    if column.holds(.flag), byName != .words {
      let isTelling = RoadVocabulary.closes(name) || opens(name, byName: byName) || restriction(namedBy: name) != nil
      return isTelling ? (.flag, true) : nil
    }
    if byName == .words || name.words.first == "etat" { return (.status, true) }
    if isNamedAsClass(column) { return (.roadClass, true) }
    if otherLines.contains(name.key) { return (.roadClass, false) }
    let isUnnamed = name.isGeneric || name.isStart(ofAny: [classNames] + RoadVocabulary.tellingNames)
    // "No" under Sidewalk, "Closed" under Drainage and "Bike lane" under Facility close no road.
    guard isUnnamed || !name.mentions(otherSubjects) else { return nil }
    let meanings: [(Role, (String) -> RoadVerdict?)] = [
      (
        .roadClass,
        {
          RoadVocabulary.isKnown($0) || (isUnnamed && $0.plainWords.count <= 5)
            ? RoadVocabulary.meaning(ofClass: $0) : nil
        }
      ),
      (
        .status,
        {
          $0.plainWords.count <= 3 && !$0.isDigits
            && ($0.squashed == "existing" || !StatusVocabulary.vague.contains($0.squashed))
            ? RoadVocabulary.meaning(ofStatus: $0) : nil
        }
      ),
      (.access, { isUnnamed ? RoadVocabulary.meaning(ofAccess: $0) : nil }),
    ]
    // Under a name of its own, a column of Mill Creek and Trail is of places, unless it also names what a road is.
    let fitting = meanings.map { role, meaning in
      (role: role, share: column.share { meaning($0) != nil }, meaning: meaning)
    }
    .filter { found in
      found.share >= 0.5 && (isUnnamed || column.values.contains { found.meaning($0.text) == .road(.open) })
    }
    if let best = fitting.least(by: { -$0.share }) { return (best.role, isUnnamed) }
    return column.values.contains { RoadVocabulary.plainlyUnbuilt.isIn($0.text.plainWords) } ? (.remark, false) : nil
  }

  static func isNamedAsClass(_ column: Column) -> Bool {
    column.name.mentions(classNames)
      && column.name.words.allSatisfy { classNames.contains($0) || ownWords.contains($0) }
  }

  private static func opens(_ name: ColumnName, byName: StatusColumn.Role?) -> Bool {
    (byName == .flag && name.key != "enabled") || namesOfOpenFlags.contains(name.words.filter { $0 != "is" }.joined())
  }

  private static func restriction(namedBy name: ColumnName) -> RoadAccess? {
    guard !name.mentions("bus, psv, delivery, truck*, route, snow, weight, height, park*") else { return nil }
    return name.mentions("restrict*") ? .restricted : RoadVocabulary.access(namedIn: name.words)
  }

  private func meaning(of value: String, byName: StatusColumn.Role?) -> RoadVerdict? {
    switch role {
    case .roadClass: return RoadVocabulary.meaning(ofClass: value)
    case .status: return RoadVocabulary.meaning(ofStatus: value)
    case .remark: return RoadVocabulary.plainlyUnbuilt.isIn(value.plainWords) ? .noRoad : nil
    case .access: return RoadVocabulary.meaning(ofAccess: value)
    case .flag:
      guard let isSet = StatusColumn.flag(value) else { return nil }
      if RoadVocabulary.closes(column.name) { return isSet ? .noRoad : .road(.open) }
      if let access = Self.restriction(namedBy: column.name) { return .road(isSet ? access : .open) }
      return isSet ? .road(.open) : .noRoad
    }
  }
}
