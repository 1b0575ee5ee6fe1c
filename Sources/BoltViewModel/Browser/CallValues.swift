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
        "isUrgent": note.isUrgent.host, "isForEntry": note.isForEntry.host, "isForPaper": note.isForPaper.host,
        "plan": note.plan.map { plan -> HostValue in
          [
            "hazards": plan.hazards.host, "building": plan.building.host, "entry": plan.entry.host,
            "isOwn": plan.isOwn.host,
          ]
        }.host,
      ]
    }
    return [
      "crossStreets": call.crossStreets.host, "notes": notes.host, "hydrantHeading": call.hydrantHeading.host,
      "hydrants": call.hydrants.map(row).host, "hydrantWarnings": call.hydrantWarnings.host,
      "streetWarning": call.streetWarning.host,
    ]
  }

  private func row(_ hydrant: Call.Hydrant) -> HostValue {
    let near = hydrant.nearby
    let hose = tablet.roadSettings.hoseLength(inFeet: inFeet)
    let lengths = (hydrant.number == nil ? nil : near.lay).map { lay in
      guard near.placed.isHydrant else { return "by road" }
      return lay.wholeMeters > Briefing.farthestHydrant
        ? "too far to lay" : lay.lengthsInWords(of: hose, inFeet: inFeet)
    }
    return [
      "mark": MarkScreen(tablet: tablet).value(of: near.placed), "number": hydrant.number.host,
      "lay": near.lay.map {
        Distance(meters: near.placed.isHydrant ? $0.wholeMeters : $0.distance.meters).inWords(inFeet: inFeet)
      }.host,
      "lengths": lengths.host,
      "straight": near.directions(inFeet: inFeet).host,
    ]
  }

  func dispatched(_ told: Dispatched) -> HostValue {
    let alarm: String? =
      switch told.alarm {
      case .ended(let status): "CALL \(status)"
      case .moved(let title): title.map { "NEW PLACE: \($0)" } ?? "THE ADDRESS MAY HAVE CHANGED"
      case nil: nil
      }
    var hasMoved = false
    if case .moved = told.alarm { hasMoved = true }
    let updates = told.updates.map { update -> HostValue in ["time": update.time.host, "words": update.words.host] }
    return [
      "message": told.firstMessage.host, "updates": updates.host, "alarm": alarm.host, "hasMoved": hasMoved.host,
      "unit": told.unit.host, "doubts": told.doubts.host, "place": told.incident.place.host,
      "placeKey": told.incident.place.inWords.host,
    ]
  }

  /// By the id of each that is offered: where it stands as the engine comes, and who has taken it.
  func water(of call: Call, among engines: Engines?) -> HostValue {
    let members = call.hydrants.filter { $0.number != nil }.map { hydrant -> (String, HostValue) in
      let mark = hydrant.nearby.placed.mark
      let whereabouts = call.briefing.whereabouts(of: hydrant.nearby, on: call.guidance.found, inFeet: inFeet)
      let takers = engines?.takers(of: mark).nonEmpty.map { "Taken by " + $0.listed() }
      return (
        mark.id,
        ["whereabouts": whereabouts.host, "takers": takers.host, "isOwn": (engines?.isOwn(mark) ?? false).host]
      )
    }
    return HostValue(members: members)
  }

  func drive(_ guidance: Guidance) -> HostValue {
    var problems = [guidance.doubt].compactMap { $0 }
    if case .failure(let error) = guidance.route { problems.append("No route. \(error.description)") }
    let (route, next) = (guidance.found, guidance.next)
    let ahead = guidance.obstaclesAhead.map {
      "\($0.obstacle.words), in \(Guidance.roughly($0.meters, inFeet: inFeet))"
    }
    let speech = guidance.announcements(inFeet: inFeet).map { said -> HostValue in
      ["key": said.key.host, "words": said.words.spoken.host]
    }
    let notes = route?.notes ?? []
    return [
      "turn": (next?.turn?.rawValue).host, "next": (next?.words).host, "summary": guidance.summary(inFeet: inFeet).host,
      "steps": (route.map { $0.steps.map { $0.inWords(inFeet: inFeet) } + [$0.arrival] } ?? []).host,
      "warnings": (problems + notes.filter { $0 != route?.generalNote }).host, "remark": (route?.generalNote).host,
      "distance": (next?.meters.map { Guidance.roughly($0, inFeet: inFeet) }).host, "ahead": ahead.host,
      "speech": speech.host,
      "isDriving": guidance.isDriving.host, "hasArrived": guidance.hasArrived.host,
      "hazards": (route.map { Array($0.remarks(inFeet: inFeet).dropFirst($0.notes.count)) } ?? []).host,
    ]
  }
}
