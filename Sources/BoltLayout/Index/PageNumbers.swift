import BoltBase
import BoltJobs
import BoltPlaces
import BoltSearch

/// A page's numbers as searches read them, with what they show of being houses'.
struct PageNumbers {
  private let numbers: [HouseLabel]
  private let verdicts: [StreetAssigner.Verdict]
  private let readsRanges: Bool
  /// For each number.
  private var styles: [Int]
  private(set) var evidence: [HouseEvidence] = []

  /// A search may ask about any of this many streets that a number could be on.
  private static let mostCandidates = 5
  /// They are in no order, so that only address points or the setting can make them houses.
  private static let styleOfStrays = 1_000_000_007

  init(_ reading: Neighborhoods.Reading, on page: MapPage) {
    (numbers, verdicts, readsRanges) = (reading.features.numbers, reading.verdicts, reading.features.readsRanges)
    styles = numbers.map { Self.style(of: $0.label) }
    for index in numbers.indices where verdicts[index].isStray { styles[index] = Self.styleOfStrays }
    let findings = findings
    for (style, members) in Dictionary(grouping: numbers.indices, by: { styles[$0] }).sorted(by: { $0.key < $1.key }) {
      var own = HouseEvidence()
      own.count = members.count
      own.oddCount = members.count { !numbers[$0].number.value(readsRanges: readsRanges).isMultiple(of: 2) }
      own.inStep = members.count { findings[$0] == .inStep }
      own.inOrder = members.count { findings[$0] == .inOrder }
      own.outOfOrder = members.count { findings[$0] == .outOfOrder }
      own.samples = members.sample(HouseEvidence.samplesOfPage).compactMap { index in
        page.georeference.map {
          HouseEvidence.Sample(key: numbers[index].number.key, place: $0.place(of: numbers[index].label.rect.center))
        }
      }
      // A plat may letter its lots as the other sheets do their houses, and must not pass on their evidence.
      own.style = own.isRefuted ? ~style : style
      for index in members { styles[index] = own.style }
      evidence.append(own)
    }
  }

  /// The size of letters that are recognized is not the same from sheet to sheet, so only whole points count.
  private static func style(of label: Label) -> Int {
    switch label.source {
    case .text: Int(label.style % UInt64(styleOfStrays))
    case .outlines: label.size.whole
    case .pixels: 0
    }
  }

  /// By number.
  private var findings: [Int: NumberOrder.Finding] {
    let placed = numbers.indices.compactMap { index -> (Int, NumberOrder.Entry)? in
      guard !verdicts[index].isStray, let site = verdicts[index].site, let street = verdicts[index].streets.first?.name
      else { return nil }
      let number = numbers[index]
      let entry = NumberOrder.Entry(
        key: number.number.key, value: number.number.value(readsRanges: readsRanges), center: number.label.rect.center,
        style: styles[index], street: street, offset: site.offset, tangent: site.tangent)
      return (index, entry)
    }
    return Dictionary(uniqueKeysWithValues: zip(placed.map(\.0), NumberOrder.findings(for: placed.map(\.1))))
  }

  /// Those whose street is sure.
  var sure: [(label: Label, style: Int, street: StreetName)] {
    numbers.indices.filter { verdicts[$0].isSure }.map { (numbers[$0].label, styles[$0], verdicts[$0].streets[0].name) }
  }

  var labels: [NumberLabel] {
    numbers.indices.flatMap { index in
      let (number, verdict) = (numbers[index], verdicts[index])
      var label = NumberLabel()
      label.key = number.number.key
      label.text = number.label.text
      label.rect = number.label.rect
      label.style = styles[index]
      label.candidates = verdict.streets.prefix(Self.mostCandidates).map {
        NumberLabel.Candidate(street: $0.name.key, cost: $0.cost.rounded(places: 2))
      }
      label.street = verdict.isSure ? verdict.streets.first?.name.text : nil
      label.mayBeNoHouse = verdict.mayBeNoHouse
      guard readsRanges, let range = number.number.range else { return [label] }
      let inner = stride(from: range.lowerBound, through: range.upperBound, by: 2).map { value in
        var within = label
        within.key = String(value)
        within.isWithinRange = true
        return within
      }
      return [label] + inner
    }
  }
}
