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
