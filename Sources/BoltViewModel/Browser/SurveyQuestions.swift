import BoltBase
import BoltMarks
import BoltPlaces
import BoltRouting
import BoltSearch

/// Surveys. An order is answered with the changes that carry it out.
func aboutSurveys(_ name: String, _ question: HostValue) -> HostValue? {
  let map = tablet.map(at: .now)
  var survey: FieldSurvey? { tablet.marks[question["id"].plainText].map { FieldSurvey($0.mark) } }
  switch name {
  case "surveySigns": return (SurveySymbol.shapes.map { SurveySymbol(sign: $0, name: "") } + SurveySymbol.figures).host
  case "surveySets":
    return SurveySymbol.sets.map { set -> HostValue in
      ["id": set.id.host, "name": set.name.host, "symbols": set.symbols.host]
    }.host
  case "survey": return survey.map { value(of: $0, question) }.host
  case "makeSurvey":
    switch FieldSurvey.make(
      question["name"].plainText, legend: question["legend"].items.map { SurveySymbol($0) }, on: map)
    {
    case .success(let order): return ["orders": [order].host, "refusal": .null]
    case .failure(let error): return ["orders": [MarkEdit]().host, "refusal": error.description.host]
    }
  case "observe":
    guard let survey else { return [MarkEdit]().host }
    let (symbol, heading, place) = (
      SurveySymbol(question["symbol"]), question["heading"].double, MarkPlace(question["place"])
    )
    let onPicture = Point(question["onPicture"]).map { survey.record(symbol, onPictureAt: $0, heading: heading) }
    return [onPicture ?? survey.record(symbol, at: place, heading: heading)].host
  case "startRound": return (survey.map { [$0.start(round: question["round"].int ?? 1)] } ?? []).host
  default: return nil
  }
}

/// As it stood at `moment`, or as it stands now.
private func value(of survey: FieldSurvey, _ question: HostValue) -> HostValue {
  let (map, stage) = (tablet.map(at: .now), tablet.stage(page(question["stage"])))
  let screen = StageScreen(tablet: tablet, stage: stage)
  let moment = question["moment"].double.map { Timestamp(milliseconds: $0) }
  let all = survey.entries(inRound: question["round"].int ?? survey.round, on: map)
  let entries = all.filter { $0.time <= moment ?? $0.time }
  let pins = entries.compactMap { entry -> HostValue? in
    let placed = map.placed(entry.mark)
    return (survey.mark.photo == nil ? stage.point(of: placed) : entry.point).map {
      screen.pin(placed, at: $0, opacity: FieldSurvey.opacity(of: entry, at: moment ?? .now))
    }
  }
  let counts = survey.counts(of: entries).map { count -> HostValue in
    ["symbol": count.symbol.host, "count": count.count.host]
  }
  return [
    "name": survey.name.host, "photo": survey.mark.photo.host, "round": survey.round.host, "legend": survey.legend.host,
    "counts": counts.host,
    "pins": pins.host, "times": all.map { $0.time }.host, "entries": all.map { $0.mark.id }.host,
  ]
}

extension SurveySymbol: Hostable {
  init(_ value: HostValue) { self.init(sign: value["sign"].plainText, name: value["name"].plainText) }

  var host: HostValue {
    ["sign": sign.host, "name": name.host, "badge": MarkScreen(tablet: tablet).badge(sign, color: color)]
  }
}
