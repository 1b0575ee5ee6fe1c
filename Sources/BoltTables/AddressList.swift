import BoltBase
import BoltPlaces
import BoltSystem

/// What an address file holds.
package struct AddressList {
  package var points: [AddressPoint] = []
  package var doubtful: [DoubtfulPoint] = []
  package var warnings: [String] = []
  package var reading = TableReading()
  /// When the first of its points starts or expires.
  package var validUntil: Timestamp?

  package init() {}
}
