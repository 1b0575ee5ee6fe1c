// What the core takes from Glibc elsewhere. Here it is linked from wasi-libc.

@_extern(c, "sin") func sin(_ angle: Double) -> Double
@_extern(c, "cos") func cos(_ angle: Double) -> Double
@_extern(c, "tan") func tan(_ angle: Double) -> Double
@_extern(c, "atan") func atan(_ slope: Double) -> Double
@_extern(c, "atan2") func atan2(_ y: Double, _ x: Double) -> Double
@_extern(c, "sinh") func sinh(_ value: Double) -> Double
@_extern(c, "asinh") func asinh(_ value: Double) -> Double
@_extern(c, "pow") func pow(_ base: Double, _ exponent: Double) -> Double
@_extern(c, "strstr") func strstr(_ text: UnsafePointer<CChar>, _ part: UnsafePointer<CChar>) -> UnsafePointer<CChar>?
@_extern(c, "strtod")
func strtod(_ text: UnsafePointer<CChar>, _ end: UnsafeMutablePointer<UnsafePointer<CChar>?>) -> Double

/// `Double(String)` calls this, and Embedded Swift leaves it out. Returns where the number ended.
@_cdecl("_swift_stdlib_strtod_clocale")
public func parseDouble(_ text: UnsafePointer<CChar>, _ result: UnsafeMutablePointer<Double>) -> UnsafePointer<CChar>? {
  var end: UnsafePointer<CChar>?
  result.pointee = strtod(text, &end)
  return end
}

/// The C library's own would bring all of `printf`, with nowhere to print.
@_cdecl("__assert_fail") public func failAssertion(
  _: UnsafeRawPointer, _: UnsafeRawPointer, _: CInt, _: UnsafeRawPointer
) {
  fatalError()
}
