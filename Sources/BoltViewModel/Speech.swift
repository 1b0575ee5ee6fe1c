import BoltBase

extension String {
  private static let longForms = [
    "st": "street", "ave": "avenue", "av": "avenue", "rd": "road", "blvd": "boulevard", "ln": "lane", "dr": "drive",
    "ct": "court",
    "pl": "place", "cir": "circle", "hwy": "highway", "pkwy": "parkway", "apt": "apartment", "ft": "feet",
    "mi": "miles",
    "km": "kilometers", "m": "meters", "n": "north", "e": "east", "s": "south", "w": "west", "&": "and",
  ]
  /// The rest of a long message is read from the screen.
  private static let mostSpokenWords = 40

  /// For a voice, which would spell out capitals and say "saint" for ST.
  package var spoken: String {
    let words = lowercased().words.prefix(Self.mostSpokenWords)
    return words.enumerated().map { position, word in
      let stem = String(word.prefix { !",.:;".contains($0) })
      let followsNumber = position > 0 && words[position - 1].allSatisfy { $0.isNumber || $0 == "." }
      // 12 ST MARYS RD and 12 M ST begin with names, and only a number has a unit.
      let isName =
        (stem == "st" && (followsNumber || position == 0))
        || (stem == "m" && (!followsNumber || word == stem && position + 1 < words.count))
      return isName ? word : (Self.longForms[stem] ?? stem) + word.dropFirst(stem.count)
    }.joined(separator: " ")
  }
}
