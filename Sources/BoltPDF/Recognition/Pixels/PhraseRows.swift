import BoltBase
import BoltJobs
import BoltPlaces

/// Makes labels of the phrases that were read on a page, and leaves out those that may be no lettering.
struct PhraseRows {
  private let readings: [PhraseReading]
  private let page: PageInfo
  /// Pixels a point.
  private let scale: Double

  /// Labels' sizes are measured to a pixel or so.
  private static let sizeSlack = 0.14
  /// Numbers of one color and size must be this many before a short one of them is believed.
  static let fewestOfStyle = 3
  /// A word of so few letters takes this much confidence.
  private static let shortWord = 4, leastConfidenceOfShortWord = 0.86

  init(_ readings: [PhraseReading], on page: PageInfo, scale: Double) {
    self.readings = readings
    self.page = page
    self.scale = scale
  }

  var labels: [Label] {
    var palette = InkColors()
    let lines = Self.rows(of: readings).filter(isBelievable).map {
      line(of: $0, color: palette.color(of: $0[0].phrase))
    }
    return LabelJoiner.labels(from: ReadGlyphs.of(lines, sizeSlack: Self.sizeSlack), source: .pixels, zone: page.zone)
  }

  /// Phrases that run on from one another, as the words of a name along a curve do.
  private static func rows(of readings: [PhraseReading]) -> [[PhraseReading]] {
    let starts = SpatialGrid(side: 64, boxes: readings.map { Rect(around: $0.start, side: 0) })
    var next: [Int: Int] = [:]
    var followers = Set<Int>()
    for (index, reading) in readings.enumerated() {
      let fitting = starts.items(near: reading.end, within: 1.5 * reading.phrase.size).filter {
        $0 != index && !followers.contains($0) && runsOn(reading, into: readings[$0])
      }
      next[index] = fitting.least { readings[$0].start.distance(to: reading.end) }
      if let follower = next[index] { followers.insert(follower) }
    }
    return readings.indices.filter { !followers.contains($0) }.map { first in
      sequence(first: first) { next[$0] }.map { readings[$0] }
    }
  }

  private static func runsOn(_ first: PhraseReading, into second: PhraseReading) -> Bool {
    let size = max(first.capitalHeight, second.capitalHeight)
    let (leaving, entering) = (first.baseline.direction(at: first.box.x1), second.baseline.direction(at: second.box.x0))
    let (step, direction) = (second.start - first.end, (leaving + entering).unit)
    return (first.hasWord || second.hasWord) && leaving.dot(entering) > 0.75
      && (-0.3...1.3).contains(step.dot(direction) / size) && abs(step.cross(direction)) < 0.45 * size
      && min(first.capitalHeight, second.capitalHeight) > 0.68 * size
      && first.phrase.tint.distance(to: second.phrase.tint) < 30
  }

  /// Bits of buildings, trees and symbols read as a character or two, but not in the style of other labels.
  private func isBelievable(_ row: [PhraseReading]) -> Bool {
    let first = row[0]
    if row.contains(where: \.hasWord) {
      let letters = row.flatMap(\.text).filter(\.isLetter)
      let isSure = letters.count > Self.shortWord || row.allSatisfy { $0.confidence >= Self.leastConfidenceOfShortWord }
      return isSure && Set(letters.map { $0.lowercased() }).count >= 3
    }
    // A bracket or a period at a number's end is a bit of something else, and so may a digit be.
    let hasCleanEnds = [first.text.first, first.text.last].allSatisfy { $0?.isLetter == true || $0?.isNumber == true }
    guard hasCleanEnds, !isCutByFrame(first) else { return false }
    if first.text.count >= 3, Set(first.text).count >= 2, !first.isReversible { return true }
    let alike = readings.filter {
      !$0.hasWord && $0.text.count >= 2 && !$0.isReversible && Set($0.text).count >= 2
        && abs($0.capitalHeight / first.capitalHeight - 1) < Self.sizeSlack
        && InkColors.areAlike($0.phrase, first.phrase)
    }
    guard alike.count >= Self.fewestOfStyle else { return false }
    // One digit is only read level, and one that lies otherwise may be another.
    if first.text.count == 1 {
      return first.text != "0" && alike.count { $0.baseline.direction.x > 0.99 } * 10 >= alike.count * 9
    }
    return !first.isReversible || alike.count { $0.baseline.direction.x < -PhraseReader.steep } * 20 <= alike.count
  }

  private func isCutByFrame(_ reading: PhraseReading) -> Bool {
    [reading.start, reading.end].contains { end in
      (page.insets + [page.frame, page.bounds]).contains {
        abs($0.depth(of: end * (1 / scale))) < 0.7 * reading.box.height / scale
      }
    }
  }

  /// In points. Tesseract does not say exactly where each character is, so they are spaced evenly.
  private func line(of row: [PhraseReading], color: UInt32) -> ReadLine {
    let height = row.least { -$0.text.count }?.capitalHeight ?? 1
    let words = row.flatMap(\.text.words)
    let startsInMidWord =
      words[0].first?.isLowercase == true && !StreetWords.isType(words[0])
      && words.contains { $0.first?.isUppercase == true }
    let characters = row.enumerated().flatMap { position, reading in
      let unknown = [Character(Glyph.unknownCharacter)]
      let (lacksStart, lacksEnd) = (
        position == 0 && (reading.mayLackStart || startsInMidWord), position == row.count - 1 && reading.mayLackEnd
      )
      let (box, text) = (reading.box, (lacksStart ? unknown : []) + Array(reading.text) + (lacksEnd ? unknown : []))
      let advance = box.width / Double(text.count)
      let baselineOffset = reading.letterBoxes.map(\.y0).median ?? box.y0
      let isApart = position > 0 && row[position - 1].end.distance(to: reading.start) > 0.35 * height
      return text.indices.filter { text[$0] != " " }.map { index in
        let along = box.x0 + advance * Double(index)
        return ReadLine.Character(
          text: String(text[index]), start: reading.baseline.point(along: along, up: baselineOffset) * (1 / scale),
          direction: reading.baseline.direction(at: along + advance / 2), width: advance / scale,
          startsWord: index == 0 ? isApart : text[index - 1] == " ")
      }
    }
    return ReadLine(
      characters: characters, capitalHeight: height / scale, color: color,
      confidence: row.map(\.confidence).min() ?? 0)
  }
}

/// Numbers the colors of lettering. Blur makes small letters paler, so only their tint counts.
private struct InkColors {
  private var samples: [Phrase] = []

  static func areAlike(_ a: Phrase, _ b: Phrase) -> Bool { a.tint.distance(to: b.tint) < 25 }

  mutating func color(of phrase: Phrase) -> UInt32 {
    if !samples.contains(where: { Self.areAlike($0, phrase) }) { samples.append(phrase) }
    return UInt32(samples.firstIndex { Self.areAlike($0, phrase) } ?? 0)
  }
}

extension PageInfo {
  fileprivate func zone(of point: Point) -> Label.Zone {
    shows(point) ? .map : frame.contains(point) ? .inset : .margin
  }
}
