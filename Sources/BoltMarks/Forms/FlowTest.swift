import BoltBase
import CStandard

/// A hydrant's flow test, by NFPA 291.
package struct FlowTest {
  /// In gallons a minute: what came out, and what would at a residual pressure of 20 psi.
  package let flow: Double, flowAt20psi: Double
  /// The share of the static pressure that the flow took away.
  private let drop: Double

  package static let staticField = "static", residualField = "residual", pitotField = "pitot"
  package static let outletField = "outlet", coefficientField = "coefficient", meteredField = "metered_flow"
  package static let fields = [staticField, residualField, pitotField, outletField, coefficientField, meteredField]
  /// In inches, and of a rounded outlet.
  package static let usualOutlet = 2.5, usualCoefficient = 0.9

  package static func usualOutlet(inFeet: Bool) -> String {
    (inFeet ? usualOutlet : usualOutlet * 25.4).rounded(places: 1).plain
  }

  /// In psi.
  private static let ratedPressure = 20.0, highestPressure = 350.0
  private static let leastDrop = 0.1
  private static let psiPerUnit = ["": 1, "psi": 1, "psig": 1, "bar": 14.503774, "kpa": 0.14503774, "mpa": 145.03774]
  private static let inchesPerUnit = ["": 1, "in": 1, "inch": 1, "inches": 1, "\"": 1, "mm": 1 / 25.4, "cm": 1 / 2.54]

  package init(_ record: FormRecord) throws(BoltError) {
    guard let resting = try Self.pressure(Self.staticField, in: record),
      let residual = try Self.pressure(Self.residualField, in: record)
    else { throw BoltError("the flow test", "it needs a static and a residual pressure") }
    guard resting > Self.ratedPressure else {
      throw Self.refusal(
        Self.staticField, in: record, "at 20 psi (1.4 bar) or less, a hydrant has no flow to rate",
        "Check its unit. If it is right, take the hydrant out of service.")
    }
    guard residual < resting else {
      throw Self.refusal(Self.residualField, in: record, "it must be below the static pressure", "Are the two swapped?")
    }
    flow = try Self.flow(in: record, below: resting)
    flowAt20psi = flow * pow((resting - Self.ratedPressure) / (resting - residual), 0.54)
    drop = (resting - residual) / resting
  }

  private static func flow(in record: FormRecord, below resting: Double) throws(BoltError) -> Double {
    guard let pitot = try pressure(pitotField, in: record) else {
      guard let metered = record[meteredField] else {
        throw BoltError("the flow test", "it needs a pitot pressure, or a flow from a meter")
      }
      guard let flow = Flow(metered) else {
        throw refusal(meteredField, in: record, "it is no flow that a hydrant gives")
      }
      return flow.gallonsPerMinute
    }
    guard record[meteredField] == nil else {
      throw BoltError("the flow test", "it takes a pitot pressure or a flow, not both")
    }
    guard pitot > 0, pitot < resting else {
      throw refusal(pitotField, in: record, "it must be above zero, and below the static pressure")
    }
    let outlet = try amount(outletField, in: record, units: inchesPerUnit, 1...6, "2.5 in or 65 mm") ?? usualOutlet
    let coefficient = try amount(coefficientField, in: record, units: ["": 1], 0.5...1, "0.9, 0.8 or 0.7")
    return 29.84 * (coefficient ?? usualCoefficient) * outlet * outlet * pitot.squareRoot()
  }

  private static func pressure(_ name: String, in record: FormRecord) throws(BoltError) -> Double? {
    try amount(name, in: record, units: psiPerUnit, 0...highestPressure, "65 psi, 4.5 bar or 450 kPa")
  }

  private static func amount(
    _ name: String, in record: FormRecord, units: [String: Double], _ possible: ClosedRange<Double>, _ examples: String
  ) throws(BoltError) -> Double? {
    guard let text = record[name] else { return nil }
    let digits = text.utf8.prefix { $0.isDigit || $0 == "." || $0 == "," }
    let unit = String(utf8: text.utf8.dropFirst(digits.count)).trimmed.lowercased()
    guard let number = MarkWords.number(in: String(utf8: digits)), let factor = units[unit],
      possible.contains(number * factor)
    else { throw refusal(name, in: record, "it is no possible reading", "Write it as \(examples).") }
    return number * factor
  }

  private static func refusal(_ name: String, in record: FormRecord, _ cause: String, _ remedy: String = "")
    -> BoltError
  {
    BoltError("\(name) \(record[name] ?? "")", cause, remedy)
  }

  /// Why the flow at 20 psi is not to be trusted, if it is not.
  package var doubt: String? {
    drop.rounded(places: 6) < Self.leastDrop ? "uncertain, as the pressure fell by less than a tenth" : nil
  }

  /// As a hydrant's `flow`. A tiny drop can promise more than any hydrant gives, and then only what flowed is known.
  var rating: String {
    "\((flowAt20psi > Flow.possible.upperBound ? min(flow, Flow.possible.upperBound) : flowAt20psi).rounded(.down).plain) gpm"
  }

  package func inWords(inFeet: Bool?) -> String {
    let flows =
      "\(Flow.inWords(flow, inFeet: inFeet)) flowed, \(Flow.inWords(flowAt20psi.rounded(.down), inFeet: inFeet))"
    return flows + (inFeet == false ? " at 1.4 bar" : " at 20 psi") + (doubt.map { " (\($0))" } ?? "")
  }
}
