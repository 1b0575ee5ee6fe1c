import BoltPlaces
import BoltSearch

/// Every street with its sheets, and the numbers on each.
package struct StreetIndex {
  package struct Range {
    package let sheet: String
    package let lowest: String?, highest: String?

    package init(sheet: String, numbers: [String]) {
      let rising = numbers.naturallySorted
      (self.sheet, lowest, highest) = (sheet, rising.first, rising.last)
    }

    /// "102 to 218".
    package var inWords: String? {
      guard let lowest, let highest else { return nil }
      return lowest == highest ? lowest : "\(lowest) to \(highest)"
    }
  }

  package struct Street {
    package let name: String
    package let ranges: [Range]

    package init(name: String, ranges: [Range]) { (self.name, self.ranges) = (name, ranges) }
  }

  package let streets: [Street]

  package init(streets: [Street]) { self.streets = streets }

  /// Names are as the maps print them. Address points, if there are any, add streets and numbers that no map labels.
  package init(_ gazetteer: Gazetteer) {
    let names = gazetteer.allStreets().distinct(by: \.key).naturallySorted(by: \.text.folded)
    streets = names.map { Street(name: $0.text, ranges: Self.ranges(of: $0, in: gazetteer)) }.filter {
      !$0.ranges.isEmpty
    }
  }

  private static func ranges(of street: StreetName, in gazetteer: Gazetteer) -> [Range] {
    let labeled = gazetteer.pageStreets(of: street).map { OnPage($0.item.numbers, on: $0.page) }
    let listed = gazetteer.points(on: street).compactMap { point in
      gazetteer.sheets.ownSpot(of: point.place).map { OnPage([point.number], on: $0.page) }
    }
    let bySheet = Dictionary(grouping: labeled + listed, by: \.page.sheet).values
    return bySheet.sorted { $0[0].page.precedes($1[0].page) }.map {
      Range(sheet: $0[0].page.sheet, numbers: $0.flatMap(\.item))
    }
  }
}
