import BoltBase
import BoltMarks
import BoltPlaces
import BoltRouting
import BoltSearch

/// The call's card as the browser shows it.
struct CallScreen {
  let tablet: Tablet
  private var inFeet: Bool { tablet.usesFeet }

  func card(_ call: Call) -> HostValue {
    let notes = call.notes.map { note -> HostValue in
      [
        "mark": MarkScreen(tablet: tablet).value(of: note.placed), "whose": note.whose.host,
        "locationText": note.location.host,
        "isUrgent": note.isUrgent.host,
      ]
    }
    return [
      "crossStreets": call.crossStreets.host, "notes": notes.host, "hydrantHeading": call.hydrantHeading.host,
      "hydrants": call.hydrants.map(row).host, "hydrantWarnings": call.hydrantWarnings.host,
    ]
  }

  private func row(_ hydrant: Call.Hydrant) -> HostValue {
    let near = hydrant.nearby
    let hose = tablet.roadSettings.hoseLength(inFeet: inFeet)
    return [
      "mark": MarkScreen(tablet: tablet).value(of: near.placed), "number": hydrant.number.host,
      "lay": (near.lay?.distance.inWords(inFeet: inFeet)).host,
      "lengths": (hydrant.number != nil ? near.lay?.lengthsInWords(of: hose, inFeet: inFeet) : nil).host,
      "straight": near.directions(inFeet: inFeet).host,
    ]
  }

  func drive(_ guidance: Guidance) -> HostValue {
    var problems = [guidance.doubt].compactMap { $0 }
    if case .failure(let error) = guidance.route { problems.append("No route. \(error.description)") }
    let (route, next) = (guidance.found, guidance.next(inFeet: inFeet))
    let notes = route?.notes ?? []
    return [
      "turn": (next?.turn?.rawValue).host, "next": (next?.words).host, "summary": guidance.summary(inFeet: inFeet).host,
      "steps": (route.map { $0.steps.map { $0.inWords(inFeet: inFeet) } + [$0.arrival] } ?? []).host,
      "warnings": (problems + notes.filter { $0 != route?.generalNote }).host, "remark": (route?.generalNote).host,
    ]
  }
}
