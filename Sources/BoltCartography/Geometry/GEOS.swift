import BoltBase
import CGEOS

/// The operations on lines and rings that GEOS does. Where it fails on a shape that is not valid, the shape stays as it was.
final class GEOS {
  private let context = GEOS_init_r()

  private typealias Geometry = OpaquePointer?

  deinit { GEOS_finish_r(context) }

  /// The lines joined wherever exactly two of them meet. With `keepingDirections`, only head to tail.
  func merged(_ lines: [[Point]], keepingDirections: Bool = false) -> [[Point]] {
    guard lines.count > 1 else { return lines }
    return using(collection(of: lines)) { all in
      parts(taking: keepingDirections ? GEOSLineMergeDirected_r(context, all) : GEOSLineMerge_r(context, all)) ?? lines
    }
  }

  /// The parts of a ring's area that lie in a box.
  func clipped(ring: [Point], to box: Rect) -> [[Point]] {
    guard ring.count > 2, let first = ring.first else { return [] }
    let shell = GEOSGeom_createLinearRing_r(context, sequence(of: ring.last == first ? ring : ring + [first]))
    guard let shell else { return [] }
    return using(GEOSGeom_createPolygon_r(context, shell, nil, 0)) {
      parts(taking: GEOSClipByRect_r(context, $0, box.x0, box.y0, box.x1, box.y1)) ?? [ring]
    }
  }

  func simplified(_ line: [Point], tolerance: Double) -> [Point] {
    guard line.count > 2 else { return line }
    return using(GEOSGeom_createLineString_r(context, sequence(of: line))) {
      parts(taking: GEOSSimplify_r(context, $0, tolerance))?.first ?? line
    }
  }

  /// The areas into which some lines cut the plane, each as its rings.
  func faces(between lines: [[Point]]) -> [[[Point]]] {
    using(collection(of: lines)) { all in
      using(GEOSUnaryUnion_r(context, all)) { noded in
        guard noded != nil else { return [] }
        return using(GEOSPolygonize_r(context, [noded], 1)) { faces in
          faces == nil ? [] : members(of: faces).map(parts(of:))
        }
      }
    }
  }

  private func using<Result>(_ geometry: Geometry, _ body: (Geometry) -> Result) -> Result {
    defer { GEOSGeom_destroy_r(context, geometry) }
    return body(geometry)
  }

  private func sequence(of points: [Point]) -> OpaquePointer? {
    GEOSCoordSeq_copyFromBuffer_r(context, points.flatMap { [$0.x, $0.y] }, UInt32(points.count), 0, 0)
  }

  private func collection(of lines: [[Point]]) -> Geometry {
    var members = lines.filter { $0.count > 1 }.map { GEOSGeom_createLineString_r(context, sequence(of: $0)) }
    return GEOSGeom_createCollection_r(context, Int32(GEOS_MULTILINESTRING.rawValue), &members, UInt32(members.count))
  }

  private func members(of collection: Geometry) -> [Geometry] {
    (0..<GEOSGetNumGeometries_r(context, collection)).map { GEOSGetGeometryN_r(context, collection, $0) }
  }

  /// Nil for the result of an operation that failed.
  private func parts(taking result: Geometry) -> [[Point]]? { result.map { using($0, parts(of:)) } }

  private func parts(of geometry: Geometry) -> [[Point]] {
    guard GEOSisEmpty_r(context, geometry) == 0 else { return [] }
    switch GEOSGeomTypes(UInt32(GEOSGeomTypeId_r(context, geometry))) {
    case GEOS_POINT: return []
    case GEOS_POLYGON:
      let holes = (0..<GEOSGetNumInteriorRings_r(context, geometry)).map {
        GEOSGetInteriorRingN_r(context, geometry, $0)
      }
      return ([GEOSGetExteriorRing_r(context, geometry)] + holes).flatMap(parts(of:))
    case GEOS_LINESTRING, GEOS_LINEARRING:
      let count = Int(GEOSGeomGetNumPoints_r(context, geometry))
      var numbers = [Double](repeating: 0, count: 2 * count)
      GEOSCoordSeq_copyToBuffer_r(context, GEOSGeom_getCoordSeq_r(context, geometry), &numbers, 0, 0)
      return [(0..<count).map { Point(numbers[2 * $0], numbers[2 * $0 + 1]) }]
    default: return members(of: geometry).flatMap(parts(of:))
    }
  }
}
