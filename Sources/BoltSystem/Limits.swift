/// Sizes past which Bolt refuses rather than struggles. Each is a setting under `[limits]` in bolt.ini.
package struct Limits: Sendable, Equatable {
  package var pdfMegabytes = 2048
  package var sheets = 20_000
  package var renderMegapixels = 2000
  package var pictureMegapixels = 200
  package var workerSeconds = 120
  var workerMegabytes = 4096
  package var addressPoints = 5_000_000
  package var centerlines = 1_000_000
  package var requestKilobytes = 1024
  package var feedMegabytes = 32
  package var feedSeconds = 30
  package var vehicles = 1000
  package var positionsPerMinute = 12_000
  package var callsPerMinute = 600

  package init() {}

  package static var settings: [(key: String, value: WritableKeyPath<Limits, Int>)] {
    [
      ("pdf_megabytes", \.pdfMegabytes), ("sheets", \.sheets), ("render_megapixels", \.renderMegapixels),
      ("worker_seconds", \.workerSeconds), ("worker_megabytes", \.workerMegabytes), ("address_points", \.addressPoints),
      ("centerlines", \.centerlines), ("request_kilobytes", \.requestKilobytes),
      ("picture_megapixels", \.pictureMegapixels), ("feed_megabytes", \.feedMegabytes), ("feed_seconds", \.feedSeconds),
      ("vehicles", \.vehicles),
      ("positions_per_minute", \.positionsPerMinute), ("calls_per_minute", \.callsPerMinute),
    ]
  }

  package static func remedy(_ key: String) -> String {
    "If that is intended, raise \(key) under [limits] in bolt.ini."
  }
}
