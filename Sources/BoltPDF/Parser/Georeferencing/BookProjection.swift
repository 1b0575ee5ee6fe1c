import BoltBase
import CPROJ

/// A made book's plane: a transverse Mercator projection of its own, in meters east and south of its origin. Across a
/// county its scale is true to a hundredth of a percent.
final class BookProjection {
  private let origin: LonLat
  private let context = proj_context_create()
  private let handle: OpaquePointer?

  init(origin: LonLat) {
    self.origin = origin
    proj_log_level(context, PJ_LOG_NONE)
    handle = proj_create(context, "+proj=tmerc +ellps=WGS84 +lon_0=\(origin.lon) +lat_0=\(origin.lat)")
  }

  deinit {
    proj_destroy(handle)
    proj_context_destroy(context)
  }

  /// Not finite for a place on the far side of the earth.
  func point(of place: LonLat) -> Point {
    let result = proj_trans(handle, PJ_FWD, proj_coord(place.lon.inRadians, place.lat.inRadians, 0, 0))
    return Point(result.xy.x, -result.xy.y)
  }

  func place(of point: Point) -> LonLat {
    let result = proj_trans(handle, PJ_INV, proj_coord(point.x, -point.y, 0, 0))
    return LonLat(lon: result.lp.lam.inDegrees, lat: result.lp.phi.inDegrees)
  }

  /// In Esri's dialect, which is the one that readers of geospatial PDFs know.
  var wellKnownText: String {
    """
    PROJCS["Map_Book",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],\
    PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],\
    PARAMETER["False_Easting",0.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",\(origin.lon)],\
    PARAMETER["Scale_Factor",1.0],PARAMETER["Latitude_Of_Origin",\(origin.lat)],UNIT["Meter",1.0]]
    """
  }
}
