import BoltBase
import BoltJobs
import BoltPlaces
import BoltSearch

extension Indexer.Entry {
  /// Of a page that Bolt made, which says whose each number is and what each road is called.
  init(_ map: DeclaredMap, on page: MapPage) {
    let texts = Dictionary(grouping: map.texts, by: \.role)
    let written = map.texts.map(\.street) + map.roads.compactMap(\.name)
    let names = Dictionary(uniqueKeysWithValues: written.distinct.filter { !$0.isEmpty }.map { ($0, StreetName($0)) })
    let houses = texts[.house, default: []] + texts[.doubtfulHouse, default: []]
    let labels = houses.map { NumberLabel($0, on: names[$0.street]) }
    let sureByStreet = Dictionary(grouping: texts[.house] ?? []) { names[$0.street]?.key }
    let labelsByStreet = Dictionary(grouping: texts[.street] ?? []) { names[$0.street]?.key }
    let roadsByStreet = Dictionary(grouping: map.roads) { $0.name.flatMap { names[$0]?.key } }
    let pageStreets = (texts[.street, default: []] + houses).compactMap { text in
      names[text.street].map { ($0, text.rect) }
    }
    .distinct(by: \.0.key).map { name, rect in
      var street = PageStreet()
      (street.name, street.rect) = (name, rect)
      street.labels = labelsByStreet[name.key]?.map(\.rect) ?? []
      street.lines = roadsByStreet[name.key]?.map(\.points) ?? []
      street.numbers = sureByStreet[name.key]?.map(\.text).naturallySorted ?? []
      street.numberStyles = street.numbers.map { _ in HouseEvidence.declaredStyle }
      return street
    }
    let landmarks = texts[.landmark, default: []].map { Landmark($0.text, at: $0.rect) }
    var evidence = HouseEvidence()
    (evidence.style, evidence.count) = (HouseEvidence.declaredStyle, labels.count)
    self.init(
      page: IndexedPage(
        page, labels: labels, pageStreets: pageStreets,
        landmarks: [Landmark(page.sheet, at: page.frame, isSheet: true)] + landmarks),
      roads: map.roads.map { TracedRoad(points: $0.points, name: $0.name, doubt: 0, isFreeway: $0.isFreeway) },
      houseEvidence: labels.isEmpty ? [] : [evidence])
  }
}

extension NumberLabel {
  fileprivate init(_ declared: DeclaredMap.Text, on name: StreetName?) {
    self.init()
    (key, text, rect, house) = (HouseNumber.key(of: declared.text), declared.text, declared.rect, declared.house)
    style = HouseEvidence.declaredStyle
    candidates = name.map { [Candidate(street: $0.key, cost: 0)] } ?? []
    street = name?.text
    mayBeNoHouse = declared.role == .doubtfulHouse
  }
}
