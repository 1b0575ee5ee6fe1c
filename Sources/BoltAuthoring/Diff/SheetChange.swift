import BoltBase
import BoltJobs
import BoltPlaces

/// The texts of one page's labels.
struct PageLabels {
  var onMap: [String] = []
  var inMargin: [String] = []
  /// Those that name streets.
  var streets: [String] = []
}

extension PageLabels {
  init(_ content: PageContent, frame: Rect) {
    onMap = content.labels.filter { $0.zone != .margin }.map(\.text)
    inMargin = content.labels.filter { $0.zone == .margin }.map(\.text)
    streets = content.streetLabels(in: frame).map(\.text)
  }
}

/// How one sheet differs from its last edition.
package struct SheetChange {
  package struct Region {
    package let page: Int
    package let rect: Rect
  }

  package let sheet: String
  package let oldSheet: String
  /// Labels on the map.
  package var gained: [String] = [], lost: [String] = []
  var marginGained: [String] = [], marginLost: [String] = []
  /// Which labels name streets, and which are house numbers.
  var streets = Set<String>(), numbers = Set<String>()
  /// Where the two pictures differ.
  package var regions: [Region] = []
  var isMapChanged = false
  var isMarginChanged = false
}

extension SheetChange {
  private static let mostLabelsInLine = 25

  mutating func compare(_ old: PageLabels, with new: PageLabels) {
    let pageStreets = Set(old.streets + new.streets)
    func surplus(_ first: [String], over second: [String]) -> [String] {
      // A street that is labeled once less is not lost.
      func withStreetsOnce(_ texts: [String]) -> [String] {
        texts.filter { !pageStreets.contains($0) } + texts.filter(pageStreets.contains).distinct
      }
      return withStreetsOnce(first).surplus(over: withStreetsOnce(second))
    }
    gained += surplus(new.onMap, over: old.onMap)
    lost += surplus(old.onMap, over: new.onMap)
    marginGained += surplus(new.inMargin, over: old.inMargin)
    marginLost += surplus(old.inMargin, over: new.inMargin)
    streets.formUnion(pageStreets)
    numbers.formUnion((gained + lost).filter { HouseNumber($0) != nil && !pageStreets.contains($0) })
    if !(gained + lost).isEmpty { isMapChanged = true }
    if !(marginGained + marginLost).isEmpty { isMarginChanged = true }
  }

  mutating func add(_ region: Region, frame: Rect) {
    regions.append(region)
    // The frame's own line belongs to the margin.
    if region.rect.touches(frame.grown(by: -1)) {
      isMapChanged = true
    } else {
      isMarginChanged = true
    }
  }

  /// A line for each kind of change.
  package var descriptions: [String] {
    guard isMapChanged else { return [marginDescription] }
    let lines = describe(gained, as: "gained") + describe(lost, as: "lost")
    return lines.isEmpty ? ["the drawing changed, but no label was gained or lost"] : lines
  }

  private var marginDescription: String {
    if marginLost.isEmpty, marginGained.isEmpty { return "the margin's drawing changed" }
    return "\(marginLost.listed()) → \(marginGained.listed())"
  }

  private func describe(_ labels: [String], as fate: String) -> [String] {
    let kinds: KeyValuePairs = [
      "numbers": labels.filter(numbers.contains),
      "streets": labels.filter(streets.contains),
      "other labels": labels.filter { !numbers.contains($0) && !streets.contains($0) },
    ]
    return kinds.filter { !$0.value.isEmpty }.map { kind, texts in
      "\(kind) \(fate): \(texts.listed(most: Self.mostLabelsInLine))"
    }
  }
}
