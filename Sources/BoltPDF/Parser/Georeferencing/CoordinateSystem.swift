import BoltBase
import CPROJ
import Glibc

/// A coordinate reference system as PROJ knows it. It is for one thread at a time.
package final class CoordinateSystem {
  /// Turns coordinates of one system into another's, easting or longitude first.
  package final class Conversion {
    private let handle: OpaquePointer
    private let context: Context

    fileprivate init(_ handle: OpaquePointer, in context: Context) {
      self.context = context
      self.handle = handle
    }

    deinit { proj_destroy(handle) }

    /// Nil where the result would be no place.
    package func place(of point: Point) -> LonLat? {
      let step = MemoryLayout<Double>.size
      var place = LonLat(lon: point.x, lat: point.y)
      var lat = place.lat
      proj_trans_generic(handle, PJ_FWD, &place.lon, step, 1, &lat, step, 1, nil, 0, 0, nil, 0, 0)
      place.lat = lat
      return place.isPossible ? place : nil
    }
  }

  private let handle: OpaquePointer
  private let name: String
  private let context: Context

  /// From a code such as EPSG:2263, well-known text, or a PROJ string. `name` stands for it in messages.
  package convenience init(_ definition: String, name: String) throws {
    let context = Context()
    try self.init(proj_create(context.handle, definition), name: name, in: context)
  }

  private init(_ handle: OpaquePointer?, name: String, in context: Context) throws {
    self.context = context
    guard let handle else { throw Self.unknown(name) }
    self.handle = handle
    self.name = name
  }

  deinit { proj_destroy(handle) }

  /// Longitude and latitude on its own datum.
  func geographic() throws -> CoordinateSystem {
    try CoordinateSystem(proj_crs_get_geodetic_crs(context.handle, handle), name: name, in: context)
  }

  /// The ellipsoid's, in meters.
  func radii() throws -> (equator: Double, pole: Double) {
    guard let ellipsoid = proj_get_ellipsoid(context.handle, handle) else { throw Self.unknown(name) }
    defer { proj_destroy(ellipsoid) }
    var equator = 0.0
    var pole = 0.0
    proj_ellipsoid_get_parameters(context.handle, ellipsoid, &equator, &pole, nil, nil)
    return (equator, pole)
  }

  /// A datum that PROJ cannot shift is taken for WGS 84 only if it has that ellipsoid, as all current ones do.
  func conversionToWGS84() throws -> Conversion {
    let target = try CoordinateSystem(proj_create(context.handle, "EPSG:4326"), name: "WGS 84", in: context)
    if let exact = try? conversion(to: target, option: "ALLOW_BALLPARK=NO") { return exact }
    guard try radii().equator == LonLat.equatorRadius else {
      throw BoltError(name, "PROJ knows no way from its datum to WGS 84", "Export it on a current datum.")
    }
    return try conversion(to: target)
  }

  func conversion(to target: CoordinateSystem, option: String = "ALLOW_BALLPARK=YES") throws -> Conversion {
    let found = option.withCString {
      proj_create_crs_to_crs_from_pj(context.handle, handle, target.handle, nil, [$0, nil])
    }
    defer { proj_destroy(found) }
    guard let found, let ordered = proj_normalize_for_visualization(context.handle, found) else {
      throw Self.unknown(name)
    }
    return Conversion(ordered, in: context)
  }

  private static func unknown(_ name: String) -> BoltError {
    BoltError(name, "PROJ knows no such coordinate system", "Give its code, such as EPSG:2263.")
  }
}

/// Silent, and off the network.
private final class Context {
  let handle = proj_context_create()

  init() {
    proj_log_level(handle, PJ_LOG_NONE)
    proj_context_set_enable_network(handle, 0)
  }

  deinit { proj_context_destroy(handle) }
}
