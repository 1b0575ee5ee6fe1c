import BoltBase

/// Works out how a book names its cells. A setting is trusted first, then geometry, then the names alone.
struct NamingInference {
  private(set) var naming = CellNaming()
  /// Each conclusion, with its reason.
  private(set) var notes: [String] = []
  private let settings: GridSettings
  /// Of the cells whose positions are known: how many there are, and how many lie where their names say.
  private var placedCount = 0, agreeingCount = 0

  private static let settingReason = "set in bolt.ini"
  /// Books leave out I and O, which look like digits.
  private static let skippableLetters = ["I", "O"]

  /// Settles how names are written, from the way most of them are.
  init(names: [CellName], settings: GridSettings) {
    self.settings = settings
    naming.form = Self.usualForm(of: names)
    if let separator = settings.separator { naming.form.separator = separator }
    let namesOfForm = names.filter { $0.form == naming.form }
    naming.padding = settings.padding ?? Self.usualPadding(of: namesOfForm)
    naming.skipped = settings.skipped ?? ""

    let isPlain = naming.form == CellName.Form() && naming.padding <= 1
    if isPlain { return }
    let isSet = settings.separator != nil || settings.padding != nil
    let reason = isSet ? Self.settingReason : "\(namesOfForm.count) names are"
    notes.append("Cells are written like \(naming.name(letters: "B", number: 7)) (\(reason))")
  }

  /// Settles which way the cells' names run. `layout` is nil where nothing shows where they lie.
  mutating func orient(names: [CellName], layout: CellLayout?) {
    let letters = Set(names.map(\.letters))
    let missing = Self.skippableLetters.filter { Self.isPassedOver($0, by: letters) }
    naming.doubles = letters.filter { $0.count == 2 }.sorted()
    naming.lettersAreColumns = settings.lettersAreColumns ?? false
    naming.doubleLetters = settings.doubleLetters ?? (letters.contains("Z") ? .after : .before)
    naming.skipped = settings.skipped ?? missing.joined()

    var evidence = "assumed: no geometry tells"
    if let layout {
      var contest = Contest(leader: naming, names: names, layout: layout)
      tryOrientations(in: &contest)
      tryLetterSequences(in: &contest, missing: missing)
      naming = contest.leader
      (placedCount, agreeingCount) = (contest.placed, contest.support)
      if contest.support > 0 { evidence = "\(layout.source) agrees for \(contest.support) of \(contest.placed) cells" }
    }
    explain(evidence: evidence)
  }

  /// Whether the names only look like cells', as a tax map's 4404BB does. Names such as B7 are always meant as cells',
  /// so where those disagree with the ground, the sheets are at fault.
  func isRefuted(byAtLeast fewest: Int, names: [CellName]) -> Bool {
    let areMeantAsCells = !naming.form.numberFirst && Set(names.map(\.letters)).count > 1
    guard !areMeantAsCells, settings.lettersAreColumns == nil, placedCount >= fewest else { return false }
    return agreeingCount * 3 < placedCount * 2
  }

  /// The plain form, unless at least two names, and more than are plain, share another.
  private static func usualForm(of names: [CellName]) -> CellName.Form {
    let plain = CellName.Form()
    let commonest = names.map(\.form).commonest ?? plain
    let plainCount = names.count { $0.form == plain }
    let commonestCount = names.count { $0.form == commonest }
    return commonestCount > max(1, plainCount) ? commonest : plain
  }

  private static func usualPadding(of names: [CellName]) -> Int {
    let padded = names.filter(\.isPadded)
    let width = padded.map(\.digits).commonest ?? 1
    let shorterCount = names.count { $0.digits < width }
    return padded.count > shorterCount ? width : 1
  }

  /// Whether the book uses letters on both sides of one, but never that one.
  private static func isPassedOver(_ letter: String, by used: Set<String>) -> Bool {
    if used.contains(where: { $0.has(letter) }) { return false }
    let singles = used.filter { $0.count == 1 }
    return singles.contains { $0 < letter } && singles.contains { $0 > letter }
  }

  private func tryOrientations(in contest: inout Contest) {
    for orientation in Orientation.allowed(by: settings) where !contest.mostCellsAgree {
      // Two swapped sheets must not pass for a book that runs backward.
      let supportToBeat = orientation.runsBackward ? max(3, contest.placed / 2) : 1
      contest.consider(contest.leader.with(orientation), above: supportToBeat)
    }
  }

  private func tryLetterSequences(in contest: inout Contest, missing: [String]) {
    if settings.skipped == nil {
      for skipped in [""] + missing {
        var rival = contest.leader
        rival.skipped = skipped
        contest.consider(rival)
      }
    }
    if settings.doubleLetters == nil, !naming.doubles.isEmpty {
      for order in CellNaming.DoubleLetters.allCases {
        var rival = contest.leader
        rival.doubleLetters = order
        contest.consider(rival)
      }
    }
  }

  private mutating func explain(evidence: String) {
    func reason(_ setting: (some Any)?) -> String { setting == nil ? evidence : Self.settingReason }
    let letters = Self.way(isAcross: naming.lettersAreColumns, isBackward: naming.lettersRunBackward)
    let numbers = Self.way(isAcross: !naming.lettersAreColumns, isBackward: naming.numbersRunBackward)
    notes.append("Letters run \(letters) and numbers run \(numbers) (\(reason(settings.lettersAreColumns)))")
    if !naming.doubles.isEmpty {
      let position = naming.doubleLetters == .after ? "after Z" : "before A"
      notes.append("AA comes \(position) (\(reason(settings.doubleLetters)))")
    }
    if !naming.skipped.isEmpty {
      notes.append("The letters skip \(naming.skipped.map(String.init).listed()) (\(reason(settings.skipped)))")
    }
  }

  private static func way(isAcross: Bool, isBackward: Bool) -> String {
    if isAcross { return isBackward ? "left" : "right" }
    return isBackward ? "up" : "down"
  }
}

/// Keeps the naming that puts the most cells where they really lie.
private struct Contest {
  private(set) var leader: CellNaming
  /// How many cells the leader gets right.
  private(set) var support = 0
  /// How many cells have a known center.
  let placed: Int
  private let names: [CellName]
  private let layout: CellLayout

  init(leader: CellNaming, names: [CellName], layout: CellLayout) {
    self.leader = leader
    self.names = names
    self.layout = layout
    placed = layout.centers.count { $0 != nil }
    support = support(for: leader)
  }

  var mostCellsAgree: Bool { support * 2 > placed + 1 }

  mutating func consider(_ rival: CellNaming, above supportToBeat: Int = 0) {
    guard support < placed, rival != leader else { return }
    let rivalSupport = support(for: rival)
    guard rivalSupport > max(support, supportToBeat) else { return }
    leader = rival
    support = rivalSupport
  }

  private func support(for naming: CellNaming) -> Int {
    let members = zip(naming.places(of: names), layout.centers).compactMap { place, center -> GridFit.Member? in
      guard let place, let center else { return nil }
      return GridFit.Member(place: place, center: center)
    }
    return GridFit(members, size: layout.cellSize).support
  }
}
