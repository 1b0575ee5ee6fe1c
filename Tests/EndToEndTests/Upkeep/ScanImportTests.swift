import BoltBase
import BoltSamples
import BoltSystem
import Testing

struct ScanImportTests {
  /// A picture of 120 by 80 pixels, black in its top left corner.
  private func scan(as format: String) throws -> Workspace {
    let space = try Workspace()
    try space.write(page { $0.path(Rect(0, 0, 100, 100).corners, "f") }, "page.pdf")
    try Files.makeFolder(space.root / "Scans")
    try space.run("pdftoppm", ["-scale-to", "120", format, "-singlefile", "page.pdf", "page"])
    return space
  }

  @Test(arguments: [
    ["-co", "TILED=YES", "-co", "COMPRESS=DEFLATE"], ["-co", "COMPRESS=JPEG", "-co", "PHOTOMETRIC=YCBCR"],
    ["-of", "COG", "-co", "BLOCKSIZE=32"], ["-ot", "UInt16", "-co", "COMPRESS=ZSTD"], [],
  ])
  func aGeoTIFFKeepsItsPlace(layout: [String]) throws {
    let space = try scan(as: "-png")
    let place = ["-a_srs", "EPSG:32615", "-a_ullr", "500000", "4428000", "500600", "4427600"]
    try space.run("gdal_translate", ["-q"] + layout + place + ["page.png", "Scans/A1.tif"])
    #expect(try space.bolt("import", "Scans", "--out", "Maps").status == 0)
    let sheets = try space.bolt("list", "Maps", "--json")["sheets"]
    #expect(sheets["name"] == ["A1"])
    let topLeft = try #require(sheets.first)["corners"].items[0].items.compactMap { $0.double }
    #expect(abs(topLeft[0] + 93) < 1e-5)
    #expect(abs(topLeft[1] - 40.00219) < 1e-4)
  }

  /// With where the stored picture's top left corner is to be seen.
  @Test(arguments: [
    (1, "top left"), (2, "top right"), (3, "bottom right"), (4, "bottom left"), (5, "top left"), (6, "top right"),
    (7, "bottom right"), (8, "bottom left"),
  ])
  func aPhotoIsTurnedAsItsEXIFSays(orientation: UInt8, corner: String) throws {
    let space = try scan(as: "-jpeg")
    let tiff: [UInt8] =
      Array("MM".utf8) + [0, 42, 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0, 0, 0, 0, 0]
    var photo = try space.read("page.jpg")
    photo.insert(contentsOf: [0xFF, 0xE1, 0, UInt8(8 + tiff.count)] + Array(EXIF.sign.utf8) + tiff, at: 2)
    try space.write(photo, "Scans/A1.jpg")
    try space.bolt("import", "Scans", "--out", "Maps")
    try space.run("pdftoppm", ["-gray", "-scale-to", "30", "-singlefile", "Maps/A1.pdf", "seen"])
    let seen = try space.read("seen.pgm")
    let size = String(utf8: seen.prefix(9)).words.compactMap { Int($0) }
    #expect((size[0] > size[1]) == (orientation < 5))
    let (column, row) = (corner.has("left") ? 1 : size[0] - 3, corner.has("top") ? 1 : size[1] - 3)
    #expect(Array(seen.suffix(size[0] * size[1]))[row * size[0] + column] < 60)
  }
}
