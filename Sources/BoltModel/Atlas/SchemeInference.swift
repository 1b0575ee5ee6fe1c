import BoltCore

/// Works out how a book names its cells. A setting is trusted first, then geometry, then the names alone.
struct SchemeInference {
  private(set) var scheme = Scheme()
  /// Each conclusion, with its reason.
  private(set) var notes: [String] = []
  private let settings: GridSettings

  /// Settles how names are written, from the way most of them are.
  init(names: [CellName], settings: GridSettings) {
    self.settings = settings
    let plainCount = names.count { $0.form == CellName.Form() }
    let form = names.map(\.form).commonest ?? CellName.Form()
    let formCount = names.count { $0.form == form }
    if formCount > max(1, plainCount) { scheme.form = form }
    if let separator = settings.separator { scheme.form.separator = separator }
    let own = names.filter { $0.form == scheme.form }
    let padded = own.filter(\.isPadded)
    let width = padded.map(\.digits).commonest ?? 1
    scheme.padding = settings.padding ?? (padded.count > own.count { $0.digits < width } ? width : 1)
    scheme.skipped = settings.skipped ?? ""
    if scheme.form != CellName.Form() || scheme.padding > 1 {
      let why = settings.separator != nil || settings.padding != nil ? "set in bolt.ini" : "\(own.count) names are"
      notes.append("Cells are written like \(scheme.name(letters: "B", number: 7)) (\(why))")
    }
  }

  /// Settles which way names run. `centers` come from `source`, where it places a cell.
  mutating func orient(names: [CellName], centers: [Point?], size: Point, source: String?) {
    let letters = Set(names.map(\.letters))
    scheme.doubles = letters.filter { $0.count == 2 }.sorted()
    scheme.lettersAreColumns = settings.lettersAreColumns ?? false
    scheme.doubleLetters = settings.doubleLetters ?? (letters.contains("Z") ? .after : .before)
    let skippable = [("H", "I", "J"), ("N", "O", "P")].filter { before, letter, after in
      !letters.contains { $0.has(letter) } && letters.contains { $0.count == 1 && $0 <= before }
        && letters.contains { $0.count == 1 && $0 >= after }
    }.map(\.1)
    if settings.skipped == nil { scheme.skipped = skippable.joined() }
    func support(_ scheme: Scheme) -> Int {
      let members = zip(scheme.places(of: names), centers).compactMap { place, center in
        place.flatMap { place in center.map { Lattice.Member(place: place, center: $0) } }
      }
      return Lattice(members, size: size).support
    }
    var best = source == nil ? 0 : support(scheme)
    let placed = centers.count { $0 != nil }
    /// `margin` keeps two swapped sheets from passing for a book that runs backward.
    func consider(margin: Int = 0, _ change: (inout Scheme) -> Void) {
      var other = scheme
      change(&other)
      guard source != nil, best < placed, other != scheme, case let score = support(other), score > best, score > margin
      else { return }
      (scheme, best) = (other, score)
    }
    for variant in 0..<8
    where settings.lettersAreColumns ?? (variant & 1 == 1) == (variant & 1 == 1) && best * 2 <= placed + 1 {
      consider(margin: variant > 1 ? max(3, placed / 2) : 1) {
        ($0.lettersAreColumns, $0.lettersRunBackward, $0.numbersRunBackward) = (
          variant & 1 == 1, variant & 2 == 2, variant & 4 == 4
        )
      }
    }
    for skipped in [""] + skippable where settings.skipped == nil { consider { $0.skipped = skipped } }
    for order in Scheme.DoubleLetters.allCases where settings.doubleLetters == nil && !scheme.doubles.isEmpty {
      consider { $0.doubleLetters = order }
    }
    explain(
      evidence: source.flatMap { best > 0 ? "\($0) agrees for \(best) of \(placed) cells" : nil }
        ?? "assumed: no geometry tells")
  }

  private mutating func explain(evidence: String) {
    func why(_ setting: (some Any)?) -> String { setting == nil ? evidence : "set in bolt.ini" }
    func way(isAcross: Bool, isBackward: Bool) -> String {
      isAcross ? (isBackward ? "left" : "right") : (isBackward ? "up" : "down")
    }
    let letters = way(isAcross: scheme.lettersAreColumns, isBackward: scheme.lettersRunBackward)
    let numbers = way(isAcross: !scheme.lettersAreColumns, isBackward: scheme.numbersRunBackward)
    notes.append("Letters run \(letters) and numbers run \(numbers) (\(why(settings.lettersAreColumns)))")
    if !scheme.doubles.isEmpty {
      notes.append(
        "AA comes \(scheme.doubleLetters == .after ? "after Z" : "before A") (\(why(settings.doubleLetters)))")
    }
    if !scheme.skipped.isEmpty {
      notes.append("The letters skip \(scheme.skipped.map(String.init).listed()) (\(why(settings.skipped)))")
    }
  }
}
