import BoltBase

/// Holds each header against the values below it. A name that they belie is no evidence, and its column is read as if it
/// had none.
enum HeaderCheck {
  private struct Promise {
    let isMade: (Column) -> Bool
    let fits: (String) -> Bool
    /// It is about what is in use, so its own column stays in doubt, and any other that could be the real one is put there.
    var isOfStatus = false
    /// What few rows have. A column of that is then likely to be the one that the name belongs to.
    var sparseContent: Content?

    func isKept(by column: Column, share: Double = 0.2) -> Bool { column.share(where: fits) >= share }
  }

  private static func named(_ list: PhraseList) -> (Column) -> Bool { { list.isAllOf($0.name.words) } }

  /// A word that could say that something is, or is not, in use.
  private static func isStatusLike(_ text: String) -> Bool {
    Content.flag.fits(text) || Content.status.fits(text) || Content.date.fits(text) || AddressLife.isKnown(text)
      || RoadVocabulary.isKnown(text)
  }

  private static var promises: [Promise] {
    let hasDigit: (String) -> Bool = {
      $0.utf8.contains(where: \.isDigit) && !Content.date.fits($0) && $0.words.count < 3
    }
    return [
      Promise(
        isMade: { $0.filledCount > 2 && $0.name.isAmong(PlaceColumns.lonNames + PlaceColumns.latNames) },
        fits: {
          Content.coordinate.fits($0) || $0.has("°")
            || (Content.number.fits($0) && !($0.isDigits && $0.count < 6 && $0 != "0"))
        }),
      Promise(isMade: named("wkt, geometry, geom, the geom"), fits: Content.shape.fits),
      Promise(
        isMade: { $0.name.words.last == "id" || $0.name.isAmong(["objectid", "fid"]) },
        fits: { text in
          text.utf8.contains(where: \.isDigit) && !text.has(" ") && !(text.startsWithLetter && isStatusLike(text))
            && !(Content.date.fits(text) && !text.isDigits)
        }),
      Promise(isMade: { $0.name.isAmong(NumberReading.names) }, fits: { $0.utf8.contains(where: \.isDigit) }),
      Promise(
        isMade: named("zip, zip code, postcode, speed, speed limit, maxspeed, year built, flow, flow gpm, gpm"),
        fits: hasDigit),
      Promise(
        isMade: { StreetReading.isNamedAsStreet($0) || named("city, town, make, surface")($0) },
        fits: {
          !isStatusLike($0)
        }),
      // Streets that are numbered have several houses each.
      Promise(
        isMade: { StreetReading.isNamedAsStreet($0) && $0.filledCount > 10 && $0.distinctShare > 0.9 },
        fits: {
          !$0.isDigits
        }),
      Promise(
        isMade: { $0.name.key.has("suf") && $0.name.key.has("add") }, fits: { !isStatusLike($0) },
        sparseContent: .numberSuffix),
      Promise(
        isMade: { StatusRoles.remarkNames.isAllOf($0.name.words) && $0.filledCount > 10 },
        fits: {
          !Content.flag.fits($0)
        }),
      Promise(isMade: { $0.name.key.has("predir") || $0.name.key.has("posdir") }, fits: Content.direction.fits),
      Promise(isMade: named("st type, street type")) {
        $0.count > 1 && !Content.flag.fits($0) && !Content.date.fits($0) && !AddressLife.isKnown($0)
      },
      Promise(
        isMade: { $0.name.statusRole == .words && !$0.holds(.streetType) },
        fits: { isStatusLike($0) && !Content.date.fits($0) && !Content.flag.fits($0) }, isOfStatus: true),
      Promise(
        isMade: isNamedAsFlag,
        fits: {
          Content.flag.fits($0) || ["s", "o"].contains($0.lowercased()) || RemarkVocabulary.hydrants.isIn($0.plainWords)
        },
        isOfStatus: true),
      Promise(
        isMade: { Lifetime.endNames.isAllOf($0.name.words.filter { $0 != "date" }) },
        fits: { Content.date.fits($0) || TableTime.year(in: $0) != nil || $0 == "0" }, isOfStatus: true),
      Promise(
        isMade: { OneWayWords.names.isAllOf($0.name.words.filter { $0 != "dir" }) || $0.name.key == "access" },
        fits: OneWayWords.isKnown,
        isOfStatus: true),
      Promise(
        isMade: named("highway, fclass, mtfcc, road class"), fits: { RoadVocabulary.meaning(ofClass: $0) != nil },
        isOfStatus: true),
    ]
  }

  private static func isNamedAsFlag(_ column: Column) -> Bool {
    [.flag, .negativeFlag].contains(column.name.statusRole) || Remark.faultIsAllOf(column.name)
  }

  /// Those of `columns` whose names are not to be believed.
  static func belied(among columns: [Column]) -> [Column] {
    let (filled, promises) = (columns.filter { !$0.isEmpty }, promises)
    let made = filled.map { column in promises.filter { $0.isMade(column) } }
    let unproven = zip(filled, made).filter { column, own in !own.contains { $0.isOfStatus && $0.isKept(by: column) } }
      .map(\.0)
    let broken = zip(filled, made).flatMap { column, own in
      own.filter {
        !$0.isKept(by: column) && (!$0.isOfStatus || column.filledShare > 0.3)
          && !column.values.allSatisfy(\.text.isPlaceholder)
      }.map {
        (column: column, promise: $0)
      }
    }
    // So many are no slips: the names have been shifted or mixed up.
    let isOnlyThePlace = broken.allSatisfy { $0.column.name.isAmong(PlaceColumns.lonNames + PlaceColumns.latNames) }
    let areMixedUp = broken.count >= 2 && 3 * broken.count >= made.joined().count && !isOnlyThePlace
    if areMixedUp, broken.contains(where: { !$0.promise.isOfStatus }) { return columns }
    return broken.flatMap { column, promise -> [Column] in
      guard promise.isOfStatus else {
        return [column] + unproven.filter { $0.filledShare < 0.3 && promise.sparseContent.map($0.holds) == true }
      }
      // "Inactive" under Active, or a date under Abandoned, is still an answer.
      guard column.share(where: isStatusLike) < 0.5 else { return [] }
      return unproven.filter { $0 != column && $0.hasFewValues && promise.isKept(by: $0, share: 0.7) }
    }.distinct
  }
}

extension Table {
  package convenience init(file: String) { self.init(file: file, belied: HeaderCheck.belied) }
}
