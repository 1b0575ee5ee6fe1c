import BoltBase
import BoltSystem

/// A picture as GDAL sees it: where it lies, and whether it is laid out in a way that only GDAL reads.
struct GDALRaster {
  private let path: String
  private let info: JSON

  /// Other formats, such as VRT, can name a file or an address elsewhere.
  private static let formats = ["GTiff", "JPEG", "PNG"].flatMap { ["-if", $0] }
  private static let plainCompressions = ["LZW", "DEFLATE", "PACKBITS", "CCITTFAX3", "CCITTFAX4", "CCITTRLE", "JPEG"]
  private static let patienceSeconds = 600.0

  /// A TIFF, or a picture with the file in which a GIS notes its place.
  static func isNeeded(for path: String) -> Bool {
    path.fileExtension.hasPrefix("tif") || Files.exists(path + ".aux.xml")
  }

  static var isInstalled: Bool { Environment.hasProgram("gdalinfo") }

  /// Nil for a file that GDAL cannot open.
  init?(path: String) throws {
    // An absolute path can be taken neither for an option nor for a connection string.
    self.path = Files.resolved(path)
    let outcome = try ChildProcess.run("gdalinfo", Self.formats + ["-json", self.path], seconds: Self.patienceSeconds)
    guard outcome.succeeded, let info = try? JSON(parsing: outcome.output) else { return nil }
    self.info = info
  }

  /// Counterclockwise from the top left. Empty if they are not known.
  var corners: [LonLat] {
    let ring = info["wgs84Extent"]["coordinates"].items.first?.items ?? []
    let places = ring.map { $0.items.compactMap(\.double) }.filter { $0.count == 2 }.map {
      LonLat(lon: $0[0], lat: $0[1])
    }
    return places.count == 5 ? places.dropLast() : []
  }

  /// It says something of its place, though not enough.
  var isHalfPlaced: Bool { corners.isEmpty && !(info["geoTransform"].isNull && info["gcps"].isNull) }

  /// The path of a picture with the same pixels that Leptonica reads: itself, or a TIFF that is written to `copy`.
  func plain(copyingTo copy: String, mostMegapixels: Int) throws -> String {
    // Each is described as "Page 2 (1700P x 2200L x 3B)".
    let pages = info["metadata"]["SUBDATASETS"].members.filter { $0.key.hasSuffix("_DESC") }.map { page in
      page.value.plainText.split { !$0.isNumber }.dropFirst().prefix(2).compactMap { Double($0) }
    }
    let sizes = pages.nonEmpty ?? [info["size"].items.compactMap(\.double)]
    // One that is past the limit is not unpacked.
    guard !isPlain, sizes.allSatisfy({ $0.reduce(1, *) <= Double(mostMegapixels) * 1e6 }) else { return path }
    let pageCount = sizes.count
    for page in 1...pageCount {
      let source = pageCount > 1 ? "GTIFF_DIR:\(page):\(path)" : path
      let layout =
        ["-q", "-of", "GTiff", "-co", "INTERLEAVE=PIXEL", "-mask", "none"]
        + (page > 1 ? ["-co", "APPEND_SUBDATASET=YES"] : [])
      let outcome = try ChildProcess.run(
        "gdal_translate", Self.formats + layout + channels + [source, copy], seconds: Self.patienceSeconds)
      guard outcome.succeeded, !outcome.errors.has("ERROR") else { return path }
    }
    return copy
  }

  private var bands: [JSON] { info["bands"].items }
  private var hasBytes: Bool { bands.allSatisfy { $0["type"].string == "Byte" } }

  /// In strips, with nothing beside its pages that could be taken for one.
  private var isPlain: Bool {
    guard info["driverShortName"].string == "GTiff" else { return true }
    let structure = info["metadata"]["IMAGE_STRUCTURE"]
    let isInStrips = bands.allSatisfy { $0["block"].items.first == info["size"].items.first && $0["overviews"].isNull }
    let isByPixel = bands.count == 1 || structure["INTERLEAVE"].string != "BAND"
    return corners.isEmpty && isInStrips && isByPixel && hasBytes
      && structure["COMPRESSION"].string.map(Self.plainCompressions.contains) ?? true
  }

  /// Bytes of gray or of red, green and blue, with any alpha. A fourth band of aerial imagery is infrared.
  private var channels: [String] {
    let alpha = bands.firstIndex { $0["colorInterpretation"].string == "Alpha" }.map { [$0 + 1] } ?? []
    let chosen = bands.count >= 3 ? [1, 2, 3] + alpha : [1]
    return chosen.flatMap { ["-b", String($0)] } + (hasBytes ? [] : ["-ot", "Byte", "-scale"])
  }
}
