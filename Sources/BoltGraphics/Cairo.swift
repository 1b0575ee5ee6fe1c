import CCairo

/// Why a Cairo context has stopped drawing. Nil if it has not.
package func cairoFailure(in context: OpaquePointer?) -> String? {
  let status = cairo_status(context)
  return status == CAIRO_STATUS_SUCCESS ? nil : String(cString: cairo_status_to_string(status))
}

extension Bitmap {
  /// A Cairo surface over these pixels, which the caller destroys.
  package func surface(from left: Int = 0, width columns: Int? = nil) -> OpaquePointer? {
    let start = UnsafeMutableRawPointer(pixels + left).assumingMemoryBound(to: UInt8.self)
    let bytesPerRow = width * Self.bytesPerPixel
    return cairo_image_surface_create_for_data(
      start, CAIRO_FORMAT_RGB24, Int32(columns ?? width), Int32(height), Int32(bytesPerRow))
  }
}
