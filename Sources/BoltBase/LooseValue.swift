/// A value from outside whose shape is not yet known: parsed JSON on the server, and a JavaScript value on the tablet.
/// Each accessor gives nothing if the value is of another type.
package protocol LooseValue {
  /// Or missing.
  var isNull: Bool { get }
  var isTrue: Bool { get }
  var string: String? { get }
  var double: Double? { get }
  /// A string as it is, null as nothing, and anything else as JSON.
  var plainText: String { get }
  var items: [Self] { get }
  /// In the order in which they were written.
  var keys: [String] { get }
  subscript(key: String) -> Self { get }
}

extension LooseValue {
  package var int: Int? { double?.whole }
}

extension Point {
  /// From the keys `x` and `y`.
  package init?(_ value: some LooseValue) {
    guard let x = value["x"].double, let y = value["y"].double else { return nil }
    self.init(x, y)
  }
}

extension LonLat {
  /// From the keys `lon` and `lat`.
  package init?(_ value: some LooseValue) {
    guard let lon = value["lon"].double, let lat = value["lat"].double else { return nil }
    self.init(lon: lon, lat: lat)
    guard isPossible else { return nil }
  }
}
