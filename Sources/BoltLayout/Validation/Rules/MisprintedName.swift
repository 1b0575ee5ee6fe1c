import BoltBase
import BoltJobs

extension Rule {
  static let misprintedName = Rule(
    name: "misprinted-name", severity: .warning, summary: "A sheet's name is printed where another sheet lies"
  ) { binder in
    // Where a sheet itself is at fault, the names around it are right.
    let faulty = Set(binder.misplaced.keys).union(binder.misnamed.keys).union(
      binder.duplicates.flatMap { [$0.original, $0.copy] })
    let check = MisprintedName(
      series: binder.series, sheets: binder.counted.filter { binder.series.isMeasured($0) && !faulty.contains($0) })
    return check.onMaps(binder.mapLabels) + check.inMargins()
  }
}

/// Compares the names that sheets print with where the sheets lie. A lettering counts as that of sheets' names only
/// if most of what is set in it is right, so that a house number or a route is never taken for one.
private struct MisprintedName {
  let series: MapSeries
  let sheets: [Int]

  private static let fewestRight = 3
  /// As a share of a sheet's shorter side: a name this far inside it stands for it.
  private static let wellInside = 0.25

  /// On the overview, and on cells with details.
  func onMaps(_ labels: [Int: [Label]]) -> [Finding] {
    let sound = Set(sheets)
    return sheets.flatMap { sheet -> [Finding] in
      let below = (sheet == series.overview ? sheets : series.details(on: sheet)).filter {
        $0 != sheet && sound.contains($0)
      }
      let names = labels[sheet, default: []].filter { $0.zone == .map }
      guard !below.isEmpty else { return [] }
      let boxes = Dictionary(
        uniqueKeysWithValues: below.compactMap { other in series.footprint(of: other, on: sheet).map { (other, $0) } })
      let byStyle = Dictionary(grouping: names, by: \.style).sorted { $0.key < $1.key }
      return byStyle.flatMap { misprints(among: $0.value, over: boxes, on: sheet) }
    }
  }

  private func misprints(among names: [Label], over boxes: [Int: Rect], on sheet: Int) -> [Finding] {
    func named(_ label: Label) -> Int? { series.index(of: label.text) }
    let right = names.compactMap { label in
      named(label).flatMap { boxes[$0]?.contains(label.rect.center) == true ? $0 : nil }
    }
    guard right.count >= Self.fewestRight, right.count * 2 > names.count(where: { named($0) != nil }) else { return [] }
    let printed = Set(right)
    let models = printed.sorted().distinct { boxes[$0].map { ($0.width.squareRoot() * 2).whole } }
    let unnamed = boxes.filter { other, _ in
      !printed.contains(other) && models.contains { series.areOfOneLevel($0, other) }
    }
    return names.compactMap { label in
      if let own = named(label), boxes[own]?.contains(label.rect.center) == true || !sheets.contains(own) { return nil }
      func depth(_ box: Rect) -> Double { box.depth(of: label.rect.center) / min(box.width, box.height) }
      let under = unnamed.filter { depth($1) > Self.wellInside && series.sheets[$0].name.count == label.text.count }
      return under.least { $1.area }.map { finding(label, on: sheet, where: $0.key, "where") }
    }
  }

  /// Beside the middle of each edge.
  func inMargins() -> [Finding] {
    let sound = Set(sheets)
    let claims = sheets.filter { $0 != series.overview }.flatMap { sheet in
      let names = series.sheets[sheet].info.pages[0].marginNames
      let neighbors = names.isEmpty ? [:] : series.neighbors(of: sheet)
      return names.compactMap { label -> Claim? in
        guard let side = side(of: label, on: sheet), let there = neighbors[side],
          let named = series.index(of: label.text),
          sound.contains(there), sound.contains(named), series.kind(of: named) == series.kind(of: there)
        else { return nil }
        let isRight = named == there || lies(named, toward: side, of: sheet)
        return Claim(sheet: sheet, label: label, side: side, there: there, isRight: isRight)
      }
    }
    let trusted = Dictionary(grouping: claims) { "\($0.label.style) \($0.side)" }.values.filter { claims in
      let rightCount = claims.count(where: \.isRight)
      return rightCount >= Self.fewestRight && rightCount * 3 >= claims.count * 2
    }
    return trusted.joined().filter { !$0.isRight }.sorted { ($0.sheet, $0.side.bearing) < ($1.sheet, $1.side.bearing) }
      .map {
        finding($0.label, on: $0.sheet, where: $0.there, "in its \($0.side.rawValue.uppercased()) margin, where")
      }
  }

  private struct Claim {
    let sheet: Int
    let label: Label
    let side: Direction
    let there: Int
    let isRight: Bool
  }

  /// In the plane, however the sheet is turned. Nil near a corner.
  private func side(of label: Label, on sheet: Int) -> Direction? {
    let frame = series.sheets[sheet].info.pages[0].frame
    let offset = label.rect.center - frame.center
    let shares = Point(offset.x / frame.width, offset.y / frame.height)
    guard min(abs(shares.x), abs(shares.y)) < 0.15, let toPlane = series.placement(of: sheet) else { return nil }
    return Direction(
      bearing: 90 - toPlane.step(abs(shares.x) > abs(shares.y) ? Point(offset.x, 0) : Point(0, offset.y)).degrees)
  }

  /// Where rows are staggered, two sheets lie along one edge, and either name will do.
  private func lies(_ other: Int, toward side: Direction, of sheet: Int) -> Bool {
    func box(_ index: Int) -> Rect? { series.placement(of: index)?(series.sheets[index].info.pages[0].frame) }
    guard other != sheet, let own = box(sheet), let theirs = box(other) else { return false }
    let beyond = own.center + Point(Double(side.step.columns) * own.width, Double(side.step.rows) * own.height) * 0.6
    return theirs.contains(beyond)
  }

  private func finding(_ label: Label, on sheet: Int, where other: Int, _ place: String) -> Finding {
    let right = series.sheets[other].name
    return Finding(
      "it prints \(label.text) \(place) \(right) lies",
      fix: "Change it to \(right) in the map's source, and export it again."
    ).on(series.sheets[sheet], page: 1, rect: label.rect)
  }
}
