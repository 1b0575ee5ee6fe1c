// Searches as the browser sees them. Their keys are those of Spec/Reference/Output.md, so the server's answers read
// the same way.

import BoltBase
import BoltMarks
import BoltPlaces
import BoltRouting
import BoltSearch

extension Rect: Hostable {
  init(_ value: HostValue) {
    let numbers = value.items.compactMap { $0.double }
    self = numbers.count == 4 ? Rect(numbers[0], numbers[1], numbers[2], numbers[3]) : Rect()
  }

  var host: HostValue { roundedNumbers.host }
}

extension Hit: Hostable {
  init(_ value: HostValue) {
    self.init()
    sheet = value["sheet"].plainText
    page = value["page"].int ?? 1
    rect = Rect(value["rect"])
    text = value["text"].plainText
    street = value["street"].string
    certainty = Certainty(rawValue: value["certainty"].plainText) ?? .possible
    place = LonLat(value)
    kind = Kind(rawValue: value["kind"].plainText) ?? .address
    region = value["region"].plainText
    plate = value["plate"].string
    ownStreet = value["ownStreet"].string
    isEstimated = value["estimated"].isTrue
    mark = value["mark"].string
    house = Point(value["house"])
  }

  var host: HostValue {
    [
      "sheet": sheet.host, "page": page.host, "rect": rect.host, "text": text.host, "street": street.host,
      "certainty": certainty.rawValue.host, "lon": (place?.rounded.lon).host, "lat": (place?.rounded.lat).host,
      "kind": kind.rawValue.host, "region": region.host, "plate": plate.host, "title": title.host,
      "ownStreet": ownStreet.host, "estimated": isEstimated.host, "mark": mark.host, "doubt": doubt.host,
      "house": ["x": (house?.x).host, "y": (house?.y).host],
    ]
  }
}

extension SearchResult: Hostable {
  init(_ value: HostValue) {
    self.init(hits: value["hits"].items.map { Hit($0) }, message: value["message"].string)
    isMessageARemark = value["sure"].isTrue
    unread = value["unread"].items.map { $0.plainText }
    suggestions = value["suggestions"].items.map { $0.plainText }
    nearby = value["nearby"].items.map { Hit($0) }
    understood = value["understood"].items.map {
      UnderstoodPart(UnderstoodPart.Role(rawValue: $0["role"].plainText) ?? .place, $0["text"].plainText)
    }
  }

  var host: HostValue {
    [
      "hits": hits.host, "message": message.host, "unread": unread.host, "suggestions": suggestions.host,
      "nearby": nearby.host, "surePlace": surePlace.host, "reading": reading.host, "unit": unit.host,
    ]
  }
}

extension OnPage<Point>: Hostable {
  var host: HostValue {
    [
      "sheet": page.sheet.host, "page": page.number.host, "x": item.x.host, "y": item.y.host,
    ]
  }
}
