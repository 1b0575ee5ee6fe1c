import BoltBase

/// An address point that confirms nothing.
package struct DoubtfulPoint: Sendable, Packable {
  package enum Reason: String, Sendable, PackableCase {
    case retired, expired, rounded, placeholder, date, planned, estimated
    case notUnderstood = "not_understood"
    case atOrigin = "at_origin"
    case farFromLabel = "far_from_label"

    package var inWords: String {
      switch self {
      case .retired, .expired, .planned, .estimated: rawValue
      case .notUnderstood: "with a status that is not understood"
      case .rounded: "rounded too far"
      case .placeholder: "with a placeholder for a number"
      case .date: "with a date for a number"
      case .atOrigin: "at 0, 0"
      case .farFromLabel: "far from where the map prints it"
      }
    }
  }

  package var point = AddressPoint()
  package var reason = Reason.retired

  package init() {}

  package init(_ point: AddressPoint, _ reason: Reason) {
    self.point = point
    self.reason = reason
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&point, &reason) }
}
