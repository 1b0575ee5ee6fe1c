import CStandard

/// `Double(String)` calls this, and Embedded Swift leaves it out. Returns where the number ended.
@_cdecl("_swift_stdlib_strtod_clocale")
public func parseDouble(_ text: UnsafePointer<CChar>, _ result: UnsafeMutablePointer<Double>) -> UnsafePointer<CChar>? {
  var end: UnsafeMutablePointer<CChar>?
  result.pointee = strtod(text, &end)
  return UnsafePointer(end)
}

/// The C library's own would bring all of `printf`, with nowhere to print.
@_cdecl("__assert_fail") public func failAssertion(
  _: UnsafeRawPointer, _: UnsafeRawPointer, _: CInt, _: UnsafeRawPointer
) {
  fatalError()
}
