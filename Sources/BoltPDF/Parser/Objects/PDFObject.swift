import BoltBase
import CQPDF
import Glibc

/// A PDF object. Asking it for something it is not gives nil or null, never a warning or an error.
struct PDFObject {
  let document: PDFDocument
  let handle: qpdf_oh
  private var pdf: qpdf_data? { document.handle }

  /// A chain of parents may loop, so it is followed no farther than this.
  static let longestAncestry = 64
  /// Anything larger is taken for no number at all.
  private static let largestNumber = 1e12

  var isNull: Bool { qpdf_oh_is_null(pdf, handle) != 0 || qpdf_oh_is_initialized(pdf, handle) == 0 }
  var isDictionary: Bool { qpdf_oh_is_dictionary(pdf, handle) != 0 }
  var isArray: Bool { qpdf_oh_is_array(pdf, handle) != 0 }
  var isStream: Bool { qpdf_oh_is_stream(pdf, handle) != 0 }
  /// Zero for a direct object.
  var id: Int { Int(qpdf_oh_get_object_id(pdf, handle)) }
  /// Written in place, so that nothing can refer to it.
  var isDirect: Bool { id == 0 }
  var indirect: PDFObject { isDirect ? document.object(qpdf_make_indirect_object(pdf, handle)) : self }
  /// The object in PDF's own syntax.
  var source: String { String(cString: qpdf_oh_unparse(pdf, handle)) }

  private var dictionary: qpdf_oh? {
    if isDictionary { return handle }
    return isStream ? qpdf_oh_get_dict(pdf, handle) : nil
  }

  /// Keys go without their slash. Setting null removes the key.
  subscript(key: String) -> PDFObject {
    get { dictionary.map { document.object(qpdf_oh_get_key(pdf, $0, Self.encoded(key))) } ?? document.null }
    nonmutating set {
      guard let dictionary else { return }
      if newValue.isNull {
        qpdf_oh_remove_key(pdf, dictionary, Self.encoded(key))
      } else {
        qpdf_oh_replace_key(pdf, dictionary, Self.encoded(key), newValue.handle)
      }
    }
  }

  var keys: [String] {
    guard let dictionary else { return [] }
    var keys: [String] = []
    qpdf_oh_begin_dict_key_iter(pdf, dictionary)
    while qpdf_oh_dict_more_keys(pdf) != 0 { keys.append(Self.decoded(name: qpdf_oh_dict_next_key(pdf))) }
    return keys
  }

  var items: [PDFObject] {
    guard isArray else { return [] }
    let count = qpdf_oh_get_array_n_items(pdf, handle)
    return (0..<count).map { document.object(qpdf_oh_get_array_item(pdf, handle, $0)) }
  }

  /// For entries that may hold one object or an array of them.
  var oneOrMany: [PDFObject] {
    if isArray { return items }
    return isNull ? [] : [self]
  }

  var name: String? { qpdf_oh_is_name(pdf, handle) != 0 ? Self.decoded(name: qpdf_oh_get_name(pdf, handle)) : nil }

  var number: Double? {
    guard qpdf_oh_is_number(pdf, handle) != 0 else { return nil }
    let value = qpdf_oh_get_numeric_value(pdf, handle)
    return abs(value) < Self.largestNumber ? value : nil
  }

  /// TerraGo writes numbers as strings.
  var looseNumber: Double? { number ?? text.flatMap { Double(decimal: $0.trimmed) } }

  /// Empty unless every item is a number.
  var numbers: [Double] {
    let items = items
    let numbers = items.compactMap(\.looseNumber)
    return numbers.count == items.count ? numbers : []
  }

  var points: [Point] {
    let numbers = numbers
    return (0..<numbers.count / 2).map { Point(numbers[2 * $0], numbers[2 * $0 + 1]) }
  }

  var rect: Rect? {
    let points = points
    return points.count == 2 ? Rect(enclosing: points) : nil
  }

  /// A string as text. Raw UTF-8, which the standard does not allow but producers write, is recognized.
  var text: String? {
    guard qpdf_oh_is_string(pdf, handle) != 0 else { return nil }
    let text = rawUTF8 ?? standardText
    let byteOrderMark: Unicode.Scalar = "\u{FEFF}"
    return text.substituting("\0", "").substituting(byteOrderMark, "")
  }

  private var rawUTF8: String? {
    var count = 0
    let start = qpdf_oh_get_binary_string_value(pdf, handle, &count)
    return String(validating: UnsafeRawBufferPointer(start: start, count: count), as: UTF8.self)
  }

  /// From UTF-16 or PDF's own encoding.
  private var standardText: String {
    var count = 0
    let start = qpdf_oh_get_binary_utf8_value(pdf, handle, &count)
    return String(utf8: UnsafeRawBufferPointer(start: start, count: count))
  }

  /// An entry of a page, or of the nearest ancestor that has it.
  func inherited(_ key: String) -> PDFObject {
    var node = self
    for _ in 0..<Self.longestAncestry where node.isDictionary {
      let value = node[key]
      if !value.isNull { return value }
      node = node["Parent"]
    }
    return document.null
  }

  /// A stream's bytes as stored, or with its general-purpose filters undone. Nil if that fails.
  func data(decoded: Bool) -> [UInt8]? {
    guard isStream else { return nil }
    var buffer: UnsafeMutablePointer<UInt8>?
    var count = 0
    var wasFiltered: QPDF_BOOL = 0
    _ = document.takeError()
    qpdf_oh_get_stream_data(pdf, handle, decoded ? qpdf_dl_specialized : qpdf_dl_none, &wasFiltered, &buffer, &count)
    defer { free(buffer) }
    let isStillEncoded = decoded && wasFiltered == 0 && count != 0
    guard document.takeError() == nil, !isStillEncoded else { return nil }
    return Array(UnsafeBufferPointer(start: buffer, count: count))
  }

  func replaceData(_ bytes: [UInt8]) {
    qpdf_oh_replace_stream_data(pdf, handle, bytes, bytes.count, document.null.handle, document.null.handle)
  }

  /// A new dictionary with the same entries, or with those that `keeps` picks.
  func shallowCopy(keeping keeps: (String) -> Bool = { _ in true }) -> PDFObject {
    let copy = document.dictionary()
    for key in keys where keeps(key) { copy[key] = self[key] }
    return copy
  }

  /// The keys and values of a name tree or number tree.
  func treeEntries(_ leaves: String) -> [(key: PDFObject, value: PDFObject)] {
    var entries: [(key: PDFObject, value: PDFObject)] = []
    var nodes = [self]
    var seen = Set<Int>()
    while let node = nodes.popLast() {
      guard node.isDirect || seen.insert(node.id).inserted else { continue }
      let flat = node[leaves].items
      entries += (0..<flat.count / 2).map { (flat[2 * $0], flat[2 * $0 + 1]) }
      nodes += node["Kids"].items.reversed()
    }
    return entries
  }

  // Names are bytes in no set encoding. One scalar for each byte carries any of them there and back.
  private static func decoded(name: UnsafePointer<CChar>) -> String {
    String(latin1: UnsafeRawBufferPointer(start: name, count: strlen(name)).dropFirst())
  }

  private static func encoded(_ key: String) -> [CChar] {
    let slash = CChar(UInt8(ascii: "/"))
    return [slash] + key.unicodeScalars.map { CChar(truncatingIfNeeded: $0.value) } + [0]
  }
}

extension String {
  init(latin1 bytes: some Sequence<UInt8>) { self.init(UnicodeScalarView(bytes.map(Unicode.Scalar.init))) }
}
