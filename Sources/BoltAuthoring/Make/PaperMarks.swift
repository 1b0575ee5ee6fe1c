import BoltBase
import BoltJobs
import BoltMarks
import BoltStore

/// The marks that go on paper: water, hazards and stations, unless their kind is private.
struct PaperMarks {
  let legend: Legend
  let inFeet: Bool

  private static let kinds = [MarkKind.hydrant, MarkKind.waterSource, MarkKind.station, MarkKind.hazard]
  /// For the classes of flow, from the least.
  private static let shapes: [PrintedSymbol.Shape] = [.triangle, .square, .circle, .diamond]
  private static let wordsBeforeCodes = [
    "code", "kode", "codigo", "codice", "combo", "combination", "pin", "passw", "keypad", "lock", "knox",
  ]

  private var bands: [MarkKind.Band] { legend[MarkKind.hydrant].scales.first { $0.field == Flow.field }?.bands ?? [] }

  private var classes: [PrintedSymbol] {
    bands.enumerated().map { index, band in
      let limit = index == 0 ? bands.dropFirst().first?.from : band.from
      let flow = limit.flatMap { Flow($0.plain) }.map {
        ": \(index == 0 ? "under" : "from") \($0.inWords(inFeet: inFeet))"
      }
      return PrintedSymbol(
        Self.shapes[index % Self.shapes.count], color: band.color ?? legend[MarkKind.hydrant].color,
        meaning: "Hydrant, \(band.name)\(flow ?? "")")
    }
  }

  private var unclassed: PrintedSymbol {
    PrintedSymbol(.ring, color: legend[MarkKind.hydrant].color, meaning: "Hydrant, flow unknown")
  }
  private var waterSource: PrintedSymbol {
    PrintedSymbol(.badge, color: legend[MarkKind.waterSource].color, letter: "W", meaning: "Draft site or cistern")
  }
  private let unusable = PrintedSymbol(.cross, color: 0x757575, meaning: "Out of service: do not use")

  /// For the legend.
  var symbols: [PrintedSymbol] {
    classes.reversed() + [unclassed, unusable, waterSource, .hazard, .fireStation, .hospital]
  }

  /// At their longitudes (x) and latitudes (y), with the time of the last change to any.
  func read(_ log: MarkLog) throws -> (marks: [PrintedMark], changed: Timestamp?) {
    let all = try Self.kinds.filter { !legend[$0].isPrivate }.flatMap(log.allMarks).sorted { $0.id < $1.id }
    let (now, classes) = (Timestamp.now, classes)
    let printed = all.compactMap { mark -> PrintedMark? in
      guard let point = mark.place.ground?.asPoint, !mark.isRemoved else { return nil }
      switch mark.kind {
      case MarkKind.hazard:
        return mark.isOver(at: now) ? nil : PrintedMark(.hazard, at: point, text: Self.withoutCodes(mark.text))
      case MarkKind.station:
        return mark.isAvailable(at: now) ? PrintedMark(.fireStation, at: point, text: mark.ref ?? "") : nil
      default:
        let flow = mark[field: Flow.field].flatMap { Flow($0) }?.gallonsPerMinute
        let symbol = flow.flatMap { flow in bands.lastIndex { $0.from <= flow } }.map { classes[$0] } ?? unclassed
        let own = mark.kind == MarkKind.hydrant ? symbol : waterSource
        return PrintedMark(mark.isAvailable(at: now) ? own : unusable, at: point, text: mark.ref ?? "")
      }
    }
    return (printed, all.map(\.updated).max())
  }

  /// A sheet is copied and left about. Nothing tells a gate's code from a tank's size, so no figure is printed, and nothing
  /// after a word that a code may follow.
  static func withoutCodes(_ text: String) -> String {
    let words = text.words
    let before = words.prefix { word in
      !word.plainWords.contains { own in wordsBeforeCodes.contains { own.hasPrefix($0) || own.hasSuffix($0) } }
    }
    var kept: [String] = []
    for word in before + (before.count < words.count ? ["0"] : []) {
      let shown = word.contains { $0.isNumber || "#*".contains($0) } ? "…" : word
      if shown != "…" || kept.last != "…" { kept.append(shown) }
    }
    return kept == ["…"] ? "" : kept.joined(separator: " ")
  }
}
