import BoltBase
import BoltMarks
import BoltPlaces
import BoltRouting
import BoltSearch

/// Incidents and vehicles. An order is answered with the changes that carry it out.
func aboutFleet(_ name: String, _ question: HostValue) -> HostValue? {
  var fleet: Fleet { Fleet(on: tablet.map(at: .now), inFeet: tablet.usesFeet) }
  var mark: Mark? { tablet.marks[question.plainText]?.mark }
  func named(_ key: String) -> Mark? { tablet.marks[question[key].plainText]?.mark }
  switch name {
  case "incident": return mark.map { incident($0, in: fleet) }.host
  case "vehicle": return mark.map { vehicle($0, in: fleet) }.host
  case "totals": return fleet.totals(by: question.plainText).host
  case "totalsAsCSV": return CSV.file(fleet.totals(by: question.plainText), Totals.columns).host
  case "assign":
    return (named("vehicle").flatMap { vehicle in named("incident").map { fleet.assign(vehicle, to: $0) } } ?? []).host
  case "release": return (fleet.runs.first { $0.mark.id == question.plainText }.map(fleet.release) ?? []).host
  case "closeIncident": return (mark.map(fleet.close) ?? []).host
  case "message": return (named("vehicle").map { [fleet.message(question["text"].plainText, to: $0)] } ?? []).host
  case "acknowledge": return (mark.map(fleet.acknowledge) ?? []).host
  default: return nil
  }
}

private func incident(_ mark: Mark, in fleet: Fleet) -> HostValue {
  let screen = MarkScreen(tablet: tablet)
  let isOpen = !mark.isOver(at: .now)
  let hit = mark.place.isNowhere ? nil : tablet.destination(of: mark.id, at: .now)?.surePlace
  let suggestions = (isOpen ? fleet.suggestions(for: mark, at: hit) : []).map { found -> HostValue in
    ["vehicle": screen.value(of: found.vehicle), "way": found.way.host, "doubt": found.doubt.host]
  }
  let runs = fleet.runs(on: mark).map { run -> HostValue in
    [
      "id": run.mark.id.host, "vehicle": (fleet.vehicle(of: run)?.id).host, "isOpen": run.isOpen.host,
      "totals": fleet.totals(of: run).host,
    ]
  }
  return ["isOpen": isOpen.host, "tools": fleet.tools.host, "suggestions": suggestions.host, "runs": runs.host]
}

private func vehicle(_ mark: Mark, in fleet: Fleet) -> HostValue {
  let messages = fleet.messages(to: mark).map { message -> HostValue in
    ["text": message.text.host, "state": fleet.state(of: message).host, "isAnswered": Fleet.isAnswered(message).host]
  }
  return [
    "readiness": fleet.readiness(of: mark).host, "locationText": fleet.location(of: mark).host,
    "openRuns": fleet.openRuns(of: mark).map { $0.mark.id }.host, "messages": messages.host,
    "equipment": fleet.equipment(on: mark).map { MarkScreen(tablet: tablet).value(of: fleet.map.placed($0)) }.host,
  ]
}

extension Totals: Hostable {
  var host: HostValue {
    [
      "name": name.host, "runCount": runCount.host, "words": inWords(inFeet: tablet.usesFeet).host,
      "gaps": gapsInWords.host,
    ]
  }
}
