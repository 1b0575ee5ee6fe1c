/// A page has one thread.
nonisolated(unsafe) private let tablet = Tablet()

/// The module's one entrance. `CoreQuestions` in Sources/Web/scripts/data.d.ts gives the shape of each.
@_expose(wasm, "answer") @_cdecl("answer") public func answer(_ name: Int32, _ question: Int32) -> Int32 {
  let name = HostValue(handle: name).plainText
  let question = HostValue(handle: question)
  let answer =
    loading(name, question) ?? searching(name, question) ?? aboutMarks(name, question) ?? aboutPlaces(name, question)
  return (answer ?? .null).handle
}

/// Each says whether it could read what it was given.
private func loading(_ name: String, _ question: HostValue) -> HostValue? {
  func take<Value: Packable>(_ use: (Value) -> Void) -> HostValue {
    (Value(packed: question.bytes).map(use) != nil).host
  }
  switch name {
  case "openEdition": return take { (edition: TabletEdition) in tablet.open(edition) }
  case "openIndex": return take { (lists: PlaceLists) in tablet.open(lists) }
  case "openMarks": return take { (marks: [CommentedMark]) in tablet.marks.setSaved(marks) }
  case "useFeet":
    tablet.usesFeet = question.isTrue
    return true.host
  case "setWaiting":
    tablet.marks.setWaiting(question.items.map { MarkEntry(waiting: $0, legend: tablet.legend) })
    return true.host
  default: return nil
  }
}

private func searching(_ name: String, _ question: HostValue) -> HostValue? {
  switch name {
  case "search":
    let options = SearchOptions(
      sheet: question["sheet"].string, isPrefix: question["prefix"].isTrue,
      limit: question["limit"].int ?? SearchOptions.usualLimit)
    return tablet.search(question["text"].plainText, options: options, at: .now).host
  case "review": return SearchResult(question).host
  default: return nil
  }
}

private func aboutMarks(_ name: String, _ question: HostValue) -> HostValue? {
  let screen = MarkScreen(
    marks: tablet.marks, inFeet: tablet.usesFeet, hose: tablet.roadSettings.hoseLength(inFeet: tablet.usesFeet))
  let map = tablet.map(at: .now)
  switch name {
  case "mark": return tablet.marks[question.plainText].map { screen.value(of: map.placed($0.mark)) }.host
  case "marksOnSheet": return map.marks(onSheet: question.plainText).map(screen.value).host
  case "generalNotices": return map.generalNotices().map(screen.value).host
  case "unplaced": return map.unplaced().map(screen.value).host
  case "kinds": return screen.kinds(in: tablet.legend)
  case "photos": return tablet.marks.photos.host
  case "briefing":
    return screen.value(of: Briefing(for: Hit(question), on: map))
  case "route": return tablet.route(to: Hit(question), at: .now).map(screen.value).host
  case "age": return Timestamp(milliseconds: question.double ?? 0).age(at: .now).host
  default: return nil
  }
}

private func aboutPlaces(_ name: String, _ question: HostValue) -> HostValue? {
  let page = tablet.pages.page(question["page"].int ?? 1, ofSheet: question["sheet"].plainText)
  switch name {
  case "placeAt":
    guard let page, let point = Point(question), page.bounds.contains(point) else { return .null }
    return tablet.map(at: .now).drawings.place(on: page, at: point).host
  case "spotsShowing": return (LonLat(question).map(tablet.pages.spots) ?? []).map { $0.host }.host
  default: return nil
  }
}
