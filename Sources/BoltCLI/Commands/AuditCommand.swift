import BoltCore
import BoltKit
import BoltModel

extension Command {
  static let audit = Command(
    name: "audit", arguments: "[BINDER]", summary: "Compare the maps with the department's address points",
    details:
      "Lists addresses whose label the GIS dropped, labels with no address, and addresses outside every sheet. Exits 1 if there are any.",
    examples: [
      "bolt audit --addresses addresses.csv Maps",
      "bolt audit --addresses addresses.csv --hydrant-distance 500ft --geojson Maps",
    ],
    options: Option.addressFile + [
      Option(
        "hydrant-distance", "DISTANCE",
        "Also list addresses farther than this from any working hydrant, such as 500ft or 150m"),
      .json, .csv, Option("geojson", nil, "Print GeoJSON, to load back into the GIS"), .jobs,
    ]
  ) { call in
    try call.allowOne(of: "json", "csv", "geojson")
    let binder = try call.binder()
    let audit = try binder.audit(addresses: call.addressFile(for: binder))
    let unread = try binder.updateIndex()
    func row(_ hit: Hit) -> JSON { JSON(["number": hit.text]).adding(hit) }
    var groups: [(key: String, title: String, rows: [JSON])] = [
      ("unlabeled", "On a sheet, but not labeled", audit.unlabeled.map(row)),
      ("unmatched", "Labeled, but not in the address file", audit.unmatched.map(row)),
      (
        "outside", "Outside every sheet",
        audit.outside.map {
          JSON(["number": $0.number, "street": $0.street, "lon": $0.place.lon, "lat": $0.place.lat])
        }
      ),
    ]
    if let limit = try call.distance("hydrant-distance") {
      let far = try binder.farFromHydrants(audit.mapped, meters: limit).sorted { $0.meters > $1.meters }
      let rows = far.map {
        row($0.address).adding([
          "meters": $0.meters.rounded(places: 1),
          "distance": NearbyMark.distance($0.meters, inFeet: binder.settings.usesFeet),
        ])
      }
      groups.append(
        (
          "far_from_hydrant",
          "Farther than \(call["hydrant-distance"] ?? "") from any working hydrant, in a straight line", rows
        ))
    }
    let flat = groups.flatMap { group in
      group.rows.map { JSON.object(JSON(["problem": group.key]).members + $0.members) }
    }
    if call.has("json") {
      Console.print(
        json: JSON.object(groups.map { JSON.Member($0.key, $0.rows.json) }).adding([
          "unread": unread.map(\.name), "unchecked_count": audit.uncheckedCount,
        ]))
    } else if call.has("csv") {
      Console.print(csv: flat, columns: ["problem", "number", "street", "sheet", "lon", "lat", "meters"])
    } else if call.has("geojson") {
      Console.print(raw: JSON(points: flat).bytes)
    } else {
      for group in groups where !group.rows.isEmpty {
        Console.print([("\(group.title) (\(group.rows.count))", .bold)])
        Console.print(
          table: group.rows.map {
            [$0["sheet"].plainText, $0["number"].plainText, $0["street"].plainText, $0["distance"].plainText]
          }, indent: "  ")
        Console.print()
      }
      Console.print(
        "\(audit.mapped.count.counted("address", "addresses")) on the maps: "
          + groups.map { "\($0.rows.count) \($0.key.substituting("_", " "))" }.listed() + ".")
    }
    let isComplete = unread.isEmpty && audit.uncheckedCount == 0
    let sheets =
      unread.isEmpty
      ? "sheets without georeferencing" : unread.map(\.name).listed(most: 40) + ", whose labels cannot be read"
    if !isComplete {
      Console.warn("Not checked: \(audit.uncheckedCount.counted("address", "addresses")) that may lie on \(sheets).")
    }
    return ExitStatus(succeeded: flat.isEmpty && isComplete)
  }
}

extension JSON {
  fileprivate func adding(_ hit: Hit) -> JSON {
    .object(
      members + hit.json.members.filter { ["street", "sheet", "page", "text", "rect", "lon", "lat"].contains($0.key) })
  }
}
