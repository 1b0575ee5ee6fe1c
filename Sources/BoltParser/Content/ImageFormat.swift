import BoltCore

/// How an image's decoded data is laid out.
struct ImageFormat {
  let components: Int, bitsPerComponent: Int
  private let rowLength: Int, height: Int

  init(_ image: PDFObject) {
    // Bounded, so that no product of them overflows.
    func count(_ key: String, most: Int) -> Int? { image[key].number.map { min(max(0, $0.whole), most) } }
    components = min(max(1, Self.components(of: image["ColorSpace"])), 32)
    bitsPerComponent = count("BitsPerComponent", most: 16) ?? 1
    rowLength = ((count("Width", most: 1 << 26) ?? 0) * components * bitsPerComponent + 7) / 8
    height = count("Height", most: 1 << 26) ?? 0
  }

  var byteCount: Int { rowLength * height }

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

/// The stream filters that Bolt has to tell apart.
enum Filter {
  case flate, jpeg, jpeg2000, fax, jbig2, other

  init(_ name: PDFObject) {
    switch name.name {
    case "FlateDecode", "Fl": self = .flate
    case "DCTDecode", "DCT": self = .jpeg
    case "JPXDecode": self = .jpeg2000
    case "CCITTFaxDecode", "CCF": self = .fax
    case "JBIG2Decode": self = .jbig2
    default: self = .other
    }
  }
}
