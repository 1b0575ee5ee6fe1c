import BoltBase
import BoltMarks
import BoltPlaces

/// What address marks make of a house that is asked for.
extension HouseFinder {
  /// `found` is the answer of the maps and the address points.
  func correcting(_ found: Houses, on choice: StreetChoice) -> Houses {
    let answering = gazetteer.marks.withNumber(KeyMatch(found.number)).compactMap { mark in
      gazetteer.street(of: mark, among: choice).map { (mark: mark, street: $0.name, isSure: $0.isSure) }
    }.filter { isOfAskedTown($0.mark, on: choice) }
    guard !answering.isEmpty else { return found }
    let isSure = answering.allSatisfy { $0.isSure }
    let marked = answering.map {
      gazetteer.marks.candidates(at: $0.mark, street: $0.street.text, isSure ? .confirmed : .possible)
    }
    let own = marked.joined().filter { sheet == nil || $0.page.sheet == sheet }
    let hits = own.rankedHits
    let doubt: String
    if marked.contains(where: { $0.isEmpty }) {
      doubt = "An address mark puts it where no sheet of this edition shows."
    } else if !isSure {
      doubt = "An address mark for \(answering[0].mark.number) \(answering[0].mark.street.text) may mean this house."
    } else if hits.contains(where: { !SearchResult.isSamePlace($0, as: hits[0]) }) {
      doubt = "Address marks put it in more than one place."
    } else {
      return Houses(
        number: found.number, hits: hits + namesakes(in: found.hits, of: answering[0].mark), isOnStreet: !hits.isEmpty,
        doubtAboutPoint: nil, verdict: own.first.flatMap { crossStreets?.verdict(on: $0) } ?? .unknown)
    }
    let doubted = (hits + found.hits.filter { other in !hits.contains { $0.rect == other.rect } }).map { hit in
      var possible = hit
      possible.certainty = .possible
      return possible
    }
    return Houses(number: found.number, hits: doubted, isOnStreet: true, doubtAboutPoint: doubt)
  }

  /// The known town that a mark's text names after a comma.
  private func town(of mark: AddressMark) -> AskedTown? {
    let phrases = (mark.mark.text.lines.first ?? "").parts(",").dropFirst()
    return phrases.compactMap { gazetteer.town(StreetName.words(of: $0)) }.first.flatMap {
      AskedTown($0, in: gazetteer)
    }
  }

  /// Where several towns have the address, a mark is of the one that it names, or else of the nearest.
  private func isOfAskedTown(_ mark: AddressMark, on choice: StreetChoice) -> Bool {
    guard let town else { return true }
    if let own = self.town(of: mark) { return town.isAmong([own.name]) }
    guard let place = mark.mark.place.ground else { return true }
    let points = gazetteer.points(mark.key, on: choice).map { $0.point }
    let nearest = points.least { $0.place.meters(to: place) }
    return nearest.map { town.isAmong($0.towns) } != false || !points.contains { town.isAmong($0.towns) }
  }

  /// The other houses of that address, which the address points have far from the one that a mark corrects.
  private func namesakes(in listed: [Hit], of mark: AddressMark) -> [Hit] {
    guard let place = mark.mark.place.ground else { return [] }
    let confirmed = listed.filter { $0.certainty == .confirmed && town?.isAmong($0.towns) != false }
    let own = town(of: mark)
    let corrected = confirmed.filter { own?.isAmong($0.towns) != false }.compactMap { $0.place }.least {
      $0.meters(to: place)
    }
    return confirmed.filter { hit in
      corrected.flatMap { hit.place?.meters(to: $0) }.map { $0 > AddressSearch.widestAddress } ?? true
    }
  }
}

extension Gazetteer {
  /// Where the edition surely has a house that an address mark has moved.
  package func placeBeforeCorrection(of hit: Hit) -> Hit? {
    guard hit.kind == .address, hit.mark != nil, let street = hit.street else { return nil }
    let found = HouseFinder(gazetteer: self, sheet: nil).uncorrectedHits(
      number: HouseNumber.key(of: hit.text), on: StreetChoice(StreetName(street), in: self))
    return found.hits.filter { $0.certainty != .possible }.least { old in
      old.place.flatMap { hit.place?.meters(to: $0) } ?? 0
    }
  }

  /// The street that was asked for and that a mark is on, if any. It is sure unless either name fits several streets.
  func street(of mark: AddressMark, among asked: StreetChoice) -> (name: StreetName, isSure: Bool)? {
    let guess = guess(at: mark.street)
    let written = StreetChoice(guess ?? mark.street, in: self)
    func all(_ choice: StreetChoice) -> [StreetName] {
      choice.bestOnMaps + choice.bestInPoints + choice.bestInCenterlines
    }
    var meant = all(written)
    if written.best.count > 1, let own = ownStreet(of: mark, among: written.bestOnMaps) { meant = [own] }
    guard let name = meant.first(where: { own in all(asked).contains { $0.key == own.key } }) else { return nil }
    let isMarkPlain = guess == nil && written.quality != .doubtful && (written.best.count == 1 || meant.count == 1)
    return (name, isMarkPlain && asked.quality != .doubtful && asked.best.count == 1)
  }

  /// The only one of several streets that runs across the mark's sheet.
  private func ownStreet(of mark: AddressMark, among streets: [StreetName]) -> StreetName? {
    let sheet = marks.candidates(at: mark, street: "", .possible).first?.page.sheet
    let there = streets.filter { street in pageStreets(of: street).contains { $0.page.sheet == sheet } }
    return there.count == 1 ? there[0] : nil
  }
}
