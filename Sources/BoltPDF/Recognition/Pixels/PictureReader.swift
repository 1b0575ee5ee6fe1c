import BoltBase
import BoltJobs

/// Reads the labels of a map that is a picture, and the roads that they name.
package struct PictureReader {
  private let raster: Raster
  private let page: PageInfo

  /// Blur makes thin strokes pale, so ink is first taken generously. The stricter level parts letters from the paler
  /// lines that they touch.
  private static let inkShares = [0.56, 0.36]

  /// A stub of the line stays on a freed digit, and can make it another.
  private static let leastConfidenceOfFreed = 0.945

  init(_ raster: Raster, of page: PageInfo) {
    self.raster = raster
    self.page = page
  }

  /// In pixels a point. A coarse picture is enlarged up to twice, and a very fine one made smaller.
  static func scale(for page: PageInfo) -> Double {
    let (usual, finest, mostMegapixelsEnlarged) = (300.0 / 72, 450.0 / 72, 40.0)
    guard page.pictureScale < usual else { return page.pictureScale / (page.pictureScale / finest).rounded(.up) }
    let room = (mostMegapixelsEnlarged / page.megapixels).squareRoot()
    return page.pictureScale * max(1, min(2, usual / page.pictureScale, room))
  }

  package func content(readWith tesseract: Tesseract) -> PageContent {
    let readings = readings(with: tesseract)
    let follower = RoadFollower(raster, frame: page.frame)
    let names = labels(of: readings).filter { $0.text.count(where: \.isLetter) >= 2 }.map { label in
      var name = label
      if label.zone == .map { name.road = follower.road(of: label) }
      return name
    }
    let numbers = labels(of: readings + numbersFreed(beside: readings, with: tesseract)).filter {
      $0.text.count(where: \.isLetter) < 2
    }
    var content = PageContent()
    content.labels = names + NumberRuns.withoutOddOnes(numbers)
    return content
  }

  private func labels(of readings: [PhraseReading]) -> [Label] {
    PhraseRows(readings, on: page, scale: raster.scale).labels
  }

  /// Each level of ink gets a try at the phrases that those before did not have.
  private func readings(with tesseract: Tesseract) -> [PhraseReading] {
    var readings: [PhraseReading] = []
    var tried: [Phrase] = []
    let reader = PhraseReader(raster: raster, ink: Foreground(raster, share: Self.inkShares[0]), tesseract: tesseract)
    for (level, share) in Self.inkShares.enumerated() {
      let earlier = SpatialGrid(side: 64, boxes: tried.map(\.pageBox))
      let phrases = phrases(in: level == 0 ? reader.ink : Foreground(raster, share: share)).filter { phrase in
        // Thin strokes break up at a stricter level, so that only counts where it frees more than was there.
        level == 0
          || (phrase.letters.count > 1 && !earlier.items(near: phrase.pageBox).contains { tried[$0].holds(phrase) })
      }
      tried += phrases
      for reading in phrases.compactMap(reader.read) {
        if level > 0 { readings.removeAll { reading.phrase.overlaps($0.phrase) } }
        readings.append(reading)
      }
    }
    return readings
  }

  /// Where numbers have a color of their own, it frees those that a line runs through. This spoils the raster.
  private func numbersFreed(beside readings: [PhraseReading], with tesseract: Tesseract) -> [PhraseReading] {
    let numbers = readings.filter { !$0.hasWord && $0.text.count > 1 }
    guard numbers.count >= PhraseRows.fewestOfStyle, let red = numbers.map(\.phrase.tint.x).median,
      let blue = numbers.map(\.phrase.tint.y).median, Point(red, blue).length > Phrase.faintTint
    else { return [] }
    raster.whitenAll(but: Point(red, blue))
    let reader = PhraseReader(raster: raster, ink: Foreground(raster, share: Self.inkShares[0]), tesseract: tesseract)
    let read = SpatialGrid(side: 64, boxes: readings.map(\.phrase.pageBox))
    let others = phrases(in: reader.ink).filter { phrase in
      phrase.letters.count > 1 && !read.items(near: phrase.pageBox).contains { phrase.overlaps(readings[$0].phrase) }
    }
    return others.compactMap(reader.read).filter { !$0.hasWord && $0.confidence >= Self.leastConfidenceOfFreed }
  }

  private func phrases(in ink: Foreground) -> [Phrase] {
    var components: [Component] = []
    ink.forEachPatch { runs in if let component = Component(runs, in: raster) { components.append(component) } }
    return Phrase.all(among: components)
  }
}
