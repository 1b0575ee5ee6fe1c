import BoltJobs
import BoltPlaces

/// A label that names a street.
struct StreetLabel {
  var name: StreetName
  var label: Label
}

/// A label that is a house number.
struct HouseLabel {
  var number: HouseNumber
  var label: Label
}
