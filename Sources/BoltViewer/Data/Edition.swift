import BoltCore
import BoltIndex
import BoltKit
import BoltModel
import BoltRenderer
import BoltSystem

/// A binder at one moment, as the viewer needs it.
struct Edition: Sendable {
  /// A page's picture, by its path within a folder of renders.
  struct Picture: Sendable {
    let sheet: String, page: Int, hash: String, path: String, pyramid: TilePyramid?
  }

  let id: String, title: String
  let overview: JSON
  /// In the order in which the index refers to them.
  let pages: [PageRecord]
  let pictures: [String: Picture]

  /// Changes with anything that would change what the viewer shows, apart from marks.
  static func id(of binder: Binder, addresses: AddressFile?) throws -> String {
    let files = [binder.root / Settings.fileName, (addresses ?? binder.settings.addresses)?.path ?? ""].map {
      (try? SHA256.hex(ofFile: $0)) ?? String(FileStatus($0)?.stamp ?? 0)
    }
    return String(
      SHA256.hex(
        of: (try binder.atlas().sheets.flatMap { [$0.file, $0.hash, String($0.facts.isWhole)] } + files + [
          WebAssets.stamp, "\(SheetFacts.version) \(RenderKey.revision)",
        ]).joined(separator: "\n")
      ).prefix(16))
  }

  /// `failures` are pages known not to draw, by sheet and page.
  init(_ binder: Binder, addresses: AddressFile?, failures: [RenderedPage] = []) throws {
    let atlas = try binder.atlas()
    let style = RenderStyle(dpi: binder.settings.dpi)
    let links = Dictionary(grouping: atlas.links, by: \.sheet)
    (id, title) = (try Self.id(of: binder, addresses: addresses), binder.title)
    let (records, counts, flat) = try binder.withGazetteer(addresses: addresses) { gazetteer in
      (
        try gazetteer.allPages(), try gazetteer.counts(),
        try? FlatGround(gazetteer, metersPerPoint: binder.settings.metersPerPoint, subject: "")
      )
    }
    pages = records.filter { atlas.index(of: $0.sheet) != nil }.sorted { $0.precedes($1) }
    let finder = DrawingFinder(records.map(Drawing.init))
    var pictures: [String: Picture] = [:]
    let pageRows = pages.map { record -> JSON in
      let index = atlas.index(of: record.sheet) ?? 0
      let sheet = atlas.sheets[index]
      let facts = record.facts
      let picture = Picture(
        sheet: sheet.name, page: record.number, hash: sheet.hash,
        path: binder.listing.sheets[index].picture(ofPage: record.number),
        pyramid: TilePyramid(bounds: facts.bounds, style: style))
      pictures[picture.path] = picture
      // Large boxes first, so that a small one within stays on top.
      let tappable = (links[index] ?? []).filter {
        $0.page == record.number && !$0.link.isHidden && $0.link.rect?.touches(facts.bounds) == true && $0.target != nil
          && ($0.target != index || $0.link.targetPage != $0.page)
      }
      .sorted { $0.link.rect?.area ?? 0 > $1.link.rect?.area ?? 0 }.map {
        JSON(["rect": $0.link.rect, "target": atlas.sheets[$0.target ?? 0].name, "target_page": $0.link.targetPage])
      }
      let problem =
        facts.damage.first ?? failures.first { $0.name == sheet.name && $0.page == record.number }?.problem?.cause
      return JSON([
        "sheet": sheet.name, "page": record.number, "kind": record.kind.rawValue, "bounds": facts.bounds,
        "frame": facts.frame, "insets": facts.insets,
        "ground": facts.georeference.map(Self.json), "placement": record.placement?.numbers,
        "to_meters": record.number == 1 ? flat?.placements[sheet.name]?.numbers : nil,
        "has_text": facts.lettering == .text, "edition": finder.edition(ofSheet: sheet.name, page: record.number),
        "links": tappable,
        "plates": record.plates.map { JSON(["name": $0.name, "rect": $0.rect]) }, "problem": problem,
      ]).adding(picture, style: style)
    }
    self.pictures = pictures
    let sheets = atlas.readingOrder.map { index in
      let neighbors = Direction.allCases.map {
        JSON.Member($0.rawValue, atlas.grid.neighbor(of: index, $0).map { atlas.sheets[$0].name }.json)
      }
      return JSON([
        "name": atlas.sheets[index].name, "kind": atlas.kind(of: index).rawValue, "neighbors": JSON.object(neighbors),
        "problem": atlas.sheets[index].facts.unreadable?.cause,
      ])
    }
    let legend = binder.settings.legend.kinds.map {
      JSON(["id": $0.id, "name": $0.name, "symbol": $0.symbol, "color": $0.color.hexColor, "fields": $0.fields])
    }
    overview = JSON([
      "title": title, "edition": id, "time": Timestamp.now,
      "overview": (atlas.overview ?? (atlas.sheets.count == 1 ? 0 : nil)).map { atlas.sheets[$0].name },
      "units": binder.settings.usesFeet.map { $0 ? "feet" : "meters" }, "index_size": counts.numbers + counts.points,
      "sheets": sheets, "pages": pageRows, "legend": legend, "unavailable": Mark.unavailable.sorted(),
      "shell": WebAssets.names,
    ])
  }

  private static func json(_ ground: Georeference) -> JSON {
    JSON([
      "geographic": ground.isGeographic, "linear": ground.linear.numbers, "center": [ground.center.x, ground.center.y],
      "bend": [ground.bend.x, ground.bend.y], "meters_per_point": ground.metersPerPoint,
    ])
  }
}

extension JSON {
  /// The address of a picture names its content, so that a device keeps it until its sheet changes.
  fileprivate func adding(_ picture: Edition.Picture, style: RenderStyle) -> JSON {
    let suffix = "?edition=\(picture.hash.prefix(12))-\(style.name)-\(RenderKey.revision)"
    let folder = "pictures/" + TilePyramid.folder(for: picture.path).percentEncoded
    let tiles = picture.pyramid.map { pyramid in
      JSON([
        "url": folder + "/{z}/{x}_{y}.png" + suffix, "levels": pyramid.deepestLevel, "scale": pyramid.scale,
        "side": TilePyramid.side, "all": pyramid.tiles.map { folder / $0 + suffix },
      ])
    }
    return adding(["picture": "pictures/" + picture.path.percentEncoded + suffix, "tiles": tiles])
  }
}

extension Transform {
  fileprivate var numbers: [Double] { [a, b, c, d, e, f] }
}

extension String {
  /// Slashes stay.
  var percentEncoded: String {
    utf8.map {
      $0.isLetter || $0.isDigit || "/-._".utf8.contains($0) ? String(utf8: [$0]) : "%" + [$0].hex.uppercased()
    }.joined()
  }
}
