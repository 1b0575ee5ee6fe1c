import BoltBase

/// How an image's decoded data is laid out.
struct ImageFormat {
  let components: Int
  let bitsPerComponent: Int
  /// In bytes.
  private let rowLength: Int
  private let width: Int, height: Int

  // Bounds, so that no product of these overflows.
  private static let mostComponents = 32
  private static let mostBitsPerComponent = 16
  private static let longestSide = 1 << 26

  init(_ image: PDFObject) {
    func count(_ key: String, most: Int) -> Int? { image[key].number.map { min(max(0, $0.whole), most) } }
    components = min(max(1, Self.components(of: image["ColorSpace"])), Self.mostComponents)
    bitsPerComponent = count("BitsPerComponent", most: Self.mostBitsPerComponent) ?? 1
    width = count("Width", most: Self.longestSide) ?? 0
    let bitsPerRow = width * components * bitsPerComponent
    rowLength = (bitsPerRow + 7) / 8
    height = count("Height", most: Self.longestSide) ?? 0
  }

  var byteCount: Int { rowLength * height }
  var pixelCount: Double { Double(width) * Double(height) }

  /// A missing last row is a common slip that nobody can see.
  func isFilled(by count: Int) -> Bool { count >= byteCount - rowLength }

  private static func components(of space: PDFObject) -> Int {
    let parts = space.oneOrMany
    switch parts.first?.name {
    case "DeviceRGB", "RGB", "CalRGB", "Lab": return 3
    case "DeviceCMYK", "CMYK": return 4
    case "ICCBased": return parts.last?["N"].number?.whole ?? 1
    case "DeviceN" where parts.count > 1: return parts[1].items.count
    default: return 1
    }
  }
}
