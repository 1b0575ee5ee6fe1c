import BoltBase
import CPageWalker

/// A picture that stands in a content stream, between `BI` and `EI`.
///
/// The letters EI can occur anywhere in its data, so they are never searched for. qpdf reads the entries, poppler's
/// decoder for the first filter says where the data stops, and `EI` has to be right there.
enum InlineImage {
  /// As an ordinary image, with the position after its `EI`.
  case whole(PDFObject, end: Int)
  case cutShort
  /// Where it ends is not certain.
  case unclear

  /// How far from a decoder's last byte `EI` may stand. Decoders read ahead, or leave a checksum or end mark unread.
  private static let mostReadAhead = 4, mostLeftUnread = 16
  private static let longKeys = [
    "BPC": "BitsPerComponent", "CS": "ColorSpace", "D": "Decode", "DP": "DecodeParms", "F": "Filter", "H": "Height",
    "IM": "ImageMask", "I": "Interpolate", "W": "Width",
  ]

  /// `scanner` has just read `BI`. The image is made in `document`.
  init(after scanner: ContentScanner, resources: Resources, in document: PDFDocument) {
    var ahead = scanner
    guard let word = ahead.next(), ahead.position < ahead.source.count else {
      self = .cutShort
      return
    }
    let header = ahead.operation.dropLast("ID".utf8.count)
    guard word == "ID", let entries = Self.entries(in: Array(header), resources: resources, document: document) else {
      self = .unclear
      return
    }
    // One byte of white space follows `ID`.
    let start = ahead.position + 1
    let rest = UnsafeBufferPointer(rebasing: ahead.source[start...])
    let format = ImageFormat(entries)
    guard let length = Self.dataLength(in: rest, entries: entries, format: format) else {
      let produced = Self.decode(rest, entries: entries, most: format.byteCount).produced
      self = format.isFilled(by: produced) ? .unclear : .cutShort
      return
    }
    let image = document.stream(Array(rest[..<length]))
    for key in entries.keys { image[key] = entries[key] }
    image["Subtype"] = document.name("Image")
    self = .whole(image, end: start + length + "EI".utf8.count)
  }

  /// With their keys spelled out, and a named color space looked up.
  private static func entries(in header: [UInt8], resources: Resources, document: PDFDocument) -> PDFObject? {
    // qpdf takes no zero byte here, and unlike poppler reads a carriage return in a string as a line feed.
    let hasReturnInString = header.drop { $0 != "(" }.contains("\r")
    guard !header.contains(0), !hasReturnInString,
      let written = document.parse(Array("<<".utf8) + header + Array("\n>>".utf8))
    else { return nil }
    let entries = document.dictionary()
    for key in written.keys where key != "Length" {
      let isGivenTwice = longKeys[key].map { !written[$0].isNull } ?? false
      if isGivenTwice { return nil }
      entries[longKeys[key] ?? key] = written[key]
    }
    if let name = entries["ColorSpace"].name, !name.hasPrefix("Device"),
      let space = resources.find(name, among: "ColorSpace")
    {
      entries["ColorSpace"] = space.name.map(document.name) ?? document.adopt(space)
    }
    return entries
  }

  /// Nil unless exactly one `EI` stands where the data stops.
  private static func dataLength(in rest: UnsafeBufferPointer<UInt8>, entries: PDFObject, format: ImageFormat) -> Int? {
    var earliest = format.byteCount
    var stop = format.byteCount
    if let filter = entries["Filter"].oneOrMany.first {
      let outermost = entries.shallowCopy()
      outermost["Filter"] = filter
      outermost["DecodeParms"] = entries["DecodeParms"].oneOrMany.first ?? entries.document.null
      // A fax need not mark its end, so it stops with its last row.
      let most = Filter(filter) == .fax ? format.byteCount : .max
      stop = decode(rest, entries: outermost, most: most).consumed
      earliest = max(0, stop - mostReadAhead)
    }
    let ends = (earliest...stop + mostLeftUnread).filter { isEndWord(at: $0, in: rest) }
    return ends.count == 1 ? ends[0] : nil
  }

  private static func isEndWord(at index: Int, in bytes: UnsafeBufferPointer<UInt8>) -> Bool {
    guard index + 2 <= bytes.count, bytes[index] == "E", bytes[index + 1] == "I" else { return false }
    guard let next = bytes.dropFirst(index + 2).first else { return true }
    return ContentScanner.isWhiteSpace(next) || ContentScanner.isDelimiter(next)
  }

  private static func decode(_ data: UnsafeBufferPointer<UInt8>, entries: PDFObject, most: Int) -> BoltDecoding {
    let dictionary = entries.shallowCopy { ["Filter", "DecodeParms", "Width", "Height"].contains($0) }.source
    return data.withMemoryRebound(to: CChar.self) { bolt_try_decoding(dictionary, $0.baseAddress, $0.count, most) }
  }
}
