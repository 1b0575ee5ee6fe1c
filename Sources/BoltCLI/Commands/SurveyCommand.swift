import BoltBase
import BoltKit
import BoltMarks
import BoltStore
import BoltSystem
import BoltViewModel

extension Command {
  static let survey = Command(
    name: "survey", arguments: "NAME [BINDER]", summary: "Start a survey, on the maps or on a picture of your own",
    details:
      "With --picture, BINDER need not exist yet: Bolt makes one that holds only the picture. Record the entries in the viewer, and print them with `bolt mark print`.",
    examples: [
      "bolt survey \"Market square\" --picture square.png Square",
      "bolt survey Lanes --symbols \"Clear, Blocked\" Maps",
    ],
    options: [
      Option(
        "symbols", "SET",
        "\(SurveySymbol.sets.map(\.id).listed(or: true)), or names with commas between (default: \(SurveySymbol.sets[0].id))"
      ),
      Option("picture", "FILE", "A JPEG, PNG, TIFF or the first page of a PDF"), .author, .json,
    ]
  ) { call in
    let (words, path) = try call.arguments(1)
    let symbols = try call.surveySymbols()
    let photo = try call["picture"].flatMap { file in
      try LooseFiles.reading([file]) { files in
        let photo = try files.photos(0).first
        if !Files.exists(path) { try Files.createFolder(path) { try Files.write(files.pdf(0), to: $0 / "grid.pdf") } }
        return photo
      }
    }
    let binder = try call.open(path)
    var change = try binder.marks().withMap { try FieldSurvey.make(words[0], legend: symbols, on: $0).get() }.change
    change.ref = change.text
    change.photo = photo.flatMap(Photos.name)
    let placed = try binder.recorder().record(change, to: .randomID(), photo: photo, author: call.author)
    if call.has("json") {
      try Console.print(json: ChangedMarkOutput(placed))
    } else {
      Console.print("Started \(placed.title). To record, run `bolt serve \(path)` and open Marks, then Survey list.")
    }
    return .success
  }
}

extension Invocation {
  fileprivate func surveySymbols() throws -> [SurveySymbol] {
    let text = self["symbols"] ?? SurveySymbol.sets[0].id
    if let set = SurveySymbol.sets.first(where: { $0.id == text.lowercased() }) { return set.symbols }
    let names = text.parts(",").map(\.trimmed)
    guard (2...SurveySymbol.shapes.count).contains(names.count) else {
      throw BoltError(
        "--symbols \(text)", "it is no ready set",
        "Use \(SurveySymbol.sets.map(\.id).listed(or: true)), or 2 to \(SurveySymbol.shapes.count) names.")
    }
    return zip(SurveySymbol.shapes, names).map(SurveySymbol.init)
  }
}
