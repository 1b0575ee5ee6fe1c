import BoltBase
import BoltMarks
import BoltPlaces
import BoltRouting
import BoltSearch

/// Forms, pre-plans and reports. An order is answered with the changes that carry it out.
func aboutForms(_ name: String, _ question: HostValue) -> HostValue? {
  let (map, legend) = (tablet.map(at: .now), tablet.legend)
  var mark: Mark? { tablet.marks[question["mark"].plainText]?.mark }
  switch name {
  case "fields": return question.items.map { legend[field: $0.plainText] }.host
  case "fieldObjection":
    let given = fields(in: question["fields"])
    return (given.compactMap { legend.objection(to: $0, of: legend[question["kind"].plainText]) }.first?.description)
      .host
  case "forms": return (mark.map { mark in legend.forms(for: mark.kind).map { value(of: $0, for: mark) } } ?? []).host
  case "records": return (mark.map(records) ?? []).host
  case "fill": return mark.map { fill(legend[form: question["form"].plainText], for: $0, question) }.host
  case "account":
    return mark.flatMap { mark in
      let record = FormRecord(question["record"])
      return map.placed(mark).account(of: record, as: legend[form: record.form], inFeet: tablet.usesFeet)
    }.host
  case "prePlanAt":
    let hit = Hit(question)
    guard hit.kind == .address, hit.certainty != .possible, !hit.isEstimated else { return .null }
    let place = MarkPlace(of: hit)
    let fresh = PrePlan.id(at: place).flatMap { tablet.marks.knows($0) ? nil : $0 }
    return ["existing": (map.prePlans(of: place).first?.id).host, "id": fresh.host, "place": place.host]
  case "contacts":
    return (mark?.fields ?? []).filter { legend[field: $0.name].input == .contacts }.flatMap {
      PhoneNumber.all(in: $0.value)
    }.host
  case "floors":
    let floors = MarkKind.indoors.flatMap { map.lookup($0, .everywhere) }.compactMap { $0[field: MarkField.floor] }
    return floors.distinct { $0.squashed }.naturallySorted.host
  case "reports":
    return legend.reports.filter { !map.lookup($0.kind, .everywhere).isEmpty }.map { layout -> HostValue in
      [
        "id": layout.id.host, "name": layout.name.host, "kind": layout.kind.host,
        "isRound": (layout.order == .walk).host,
        "needsPosition": [.walk, .trend, .distance].contains(layout.order).host,
      ]
    }.host
  case "districts": return ListReport.districts(of: question.plainText, on: map).host
  case "report": return report(question, on: map).host
  case "reportAsCSV": return (report(question, on: map)?.csv).host
  case "reportAsText":
    return report(question, on: map).map { $0.lines.map { $0.joined(separator: "  ") }.joined(separator: "\n") }.host
  default: return nil
  }
}

private func fields(in object: HostValue) -> [(name: String, value: String)] {
  object.keys.map { ($0, object[$0].plainText) }
}

private func value(of form: Form, for mark: Mark) -> HostValue {
  let schedule = Schedule(of: form, for: mark, at: .now)
  return [
    "id": form.id.host, "name": form.name.host, "checks": form.checks.host, "fields": form.fields.host,
    "due": (schedule?.inWords).host,
  ]
}

/// The newest first.
private func records(of mark: Mark) -> [HostValue] {
  mark.records.reversed().map { record in
    [
      "id": record.id.host, "heading": "\(tablet.legend[form: record.form].name), \(record.time.localDay)".host,
      "words": record.inWords(inFeet: tablet.usesFeet).host, "author": record.author.host,
    ]
  }
}

private func fill(_ form: Form, for mark: Mark, _ question: HostValue) -> HostValue {
  var outcomes: [String: Bool] = [:]
  for check in question["outcomes"].keys { outcomes[check] = question["outcomes"][check].isTrue }
  do throws(BoltError) {
    let record = try form.record(
      answers: fields(in: question["answers"]), outcomes: outcomes, legend: tablet.legend, inFeet: tablet.usesFeet)
    let orders = Fleet(on: tablet.map(at: .now), inFeet: tablet.usesFeet).file(record, for: mark)
    return ["orders": orders.host, "refusal": .null, "result": record.result(inFeet: tablet.usesFeet).host]
  } catch {
    return ["orders": [MarkEdit]().host, "refusal": error.description.host, "result": "".host]
  }
}

/// `id` is that of a report of the legend, or of a mark.
private func report(_ question: HostValue, on map: MarkMap) -> Report? {
  let (id, includesPrivate) = (question["id"].plainText, question["includesPrivate"].isTrue)
  guard let layout = map.legend.reports.first(where: { $0.id == id }) else {
    return tablet.marks[id].flatMap {
      MarkReport($0.mark, comments: $0.comments, on: map, inFeet: tablet.usesFeet, includesPrivate: includesPrivate)?
        .report
    }
  }
  var request = ListReport.Request()
  (request.sheet, request.district) = (question["sheet"].string, question["district"].string)
  (request.origin, request.inFeet, request.includesPrivate) = (origin(question), tablet.usesFeet, includesPrivate)
  request.mostRows = question["most"].int ?? .max
  return ListReport(layout, request, on: map).report
}

extension FieldDefinition: Hostable {
  var host: HostValue {
    let vehicles =
      input == .vehicle ? tablet.marks.current(kind: MarkKind.vehicle, in: .everywhere).map { $0.shortName } : []
    let usual = input == .diameter ? FlowTest.usualOutlet(inFeet: tablet.usesFeet) : example
    return [
      "name": name.host, "input": input.rawValue.host, "choices": (choices + vehicles.naturallySorted).host,
      "example": usual.host,
      "label": (label + (input.unit(inFeet: tablet.usesFeet).map { " (\($0))" } ?? "")).host,
    ]
  }
}

extension FormRecord: Hostable {
  /// As a request to the server writes it.
  var host: HostValue {
    [
      "form": form.host, "passed": passed.host, "failed": failed.host,
      "answers": HostValue(members: answers.map { ($0.name, $0.value.host) }),
    ]
  }
}

extension PhoneNumber: Hostable {
  var host: HostValue { ["name": name.host, "written": written.host, "dialed": dialed.host] }
}

extension Report: Hostable {
  var host: HostValue {
    let blocks = blocks.map { block -> HostValue in
      switch block {
      case .heading(let text): return ["type": "heading".host, "text": text.host]
      case .paragraph(let text): return ["type": "paragraph".host, "text": text.host]
      case .fact(let label, let value, let isUrgent):
        return ["type": "fact".host, "label": label.host, "text": value.host, "isUrgent": isUrgent.host]
      case .table(let table):
        let rows = table.rows.map { row -> HostValue in ["mark": row.mark.host, "cells": row.cells.host] }
        return ["type": "table".host, "headings": table.headings.host, "rows": rows.host]
      }
    }
    let pictures = pictures.map { picture -> HostValue in
      let pins = picture.pins.map { StageScreen(tablet: tablet, stage: tablet.stage(nil)).pin($0.placed, at: $0.point) }
      return ["photo": picture.photo.host, "caption": picture.caption.host, "pins": pins.host]
    }
    return ["title": title.host, "blocks": blocks.host, "pictures": pictures.host, "form": (form?.id).host]
  }
}
