import BoltBase
import BoltSystem
import CQPDF

/// A PDF as qpdf sees it. Changes stay in memory; the file it came from is never written.
package final class PDFDocument {
  let handle: qpdf_data?
  /// Documents that objects were copied from. qpdf reads their streams only when this one is written.
  var sources: [PDFDocument] = []

  private static let decimalsWritten: Int32 = 4

  private init(handle: qpdf_data?) {
    self.handle = handle
    qpdf_silence_errors(handle)
    qpdf_set_suppress_warnings(handle, 1)
  }

  /// A document with no pages.
  package convenience init() {
    self.init(handle: qpdf_init())
    qpdf_empty_pdf(handle)
  }

  /// Throws a `FileError` if the file is not a whole PDF with at least one page.
  package convenience init(path: String) throws {
    try FileCheck.requireWhole(path)
    self.init(handle: qpdf_init())
    qpdf_read(handle, path, nil)
    if let error = takeError() {
      guard error.code != qpdf_e_password else { throw FileError("it needs a password", "Save it without one.") }
      throw FileError("its structure is damaged (\(error.text))", FileCheck.copyAgain)
    }
    guard pageCount > 0 else { throw FileError("it has no pages", FileCheck.copyAgain) }
  }

  /// Edits what Cairo drew, and returns the file. It lacks the time of drawing, so the same page gives the same bytes.
  static func finishing(_ drawn: [UInt8], _ edit: (PDFDocument) -> Void) throws -> [UInt8] {
    try drawn.withUnsafeBytes { bytes in
      let document = PDFDocument(handle: qpdf_init())
      qpdf_read_memory(
        document.handle, "", bytes.baseAddress?.assumingMemoryBound(to: CChar.self), UInt64(bytes.count), nil)
      document.trailer["Info"] = document.dictionary(["Producer": document.text("Bolt")]).indirect
      edit(document)
      return try document.bytes()
    }
  }

  deinit {
    _ = takeError()
    var handle = handle
    qpdf_cleanup(&handle)
  }

  var pageCount: Int {
    defer { _ = takeError() }
    return max(0, Int(qpdf_get_num_pages(handle)))
  }

  var root: PDFObject { object(qpdf_get_root(handle)) }

  var trailer: PDFObject { object(qpdf_get_trailer(handle)) }

  /// `number` counts from 1.
  func page(_ number: Int) -> PDFObject { object(qpdf_get_page_n(handle, number - 1)) }

  /// Page numbers by object id.
  private(set) lazy var pageNumbers: [Int: Int] = Dictionary(
    (0..<pageCount).map { index in (page(index + 1).id, index + 1) }, uniquingKeysWith: { first, _ in first })

  /// Of a document that was made here, where objects are numbered in turn.
  var allObjects: [PDFObject] {
    let nextID = dictionary().indirect.id
    return (1..<nextID).map { object(qpdf_get_object_by_id(handle, Int32($0), 0)) }
  }

  func append(page: PDFObject) { qpdf_add_page(handle, handle, page.handle, 0) }

  func object(_ handle: qpdf_oh) -> PDFObject { PDFObject(document: self, handle: handle) }

  /// Frees every `PDFObject` handed out so far. None of them may be used afterward.
  func releaseObjects() { qpdf_oh_release_all(handle) }

  func takeError() -> (code: qpdf_error_code_e, text: String)? {
    guard qpdf_has_error(handle) != 0 else { return nil }
    let error = qpdf_get_error(handle)
    return (qpdf_get_error_code(handle, error), String(cString: qpdf_get_error_message_detail(handle, error)))
  }

  // MARK: Making objects

  var null: PDFObject { object(qpdf_oh_new_null(handle)) }
  func name(_ name: String) -> PDFObject { object(qpdf_oh_new_name(handle, "/" + name)) }
  func text(_ text: String) -> PDFObject { object(qpdf_oh_new_unicode_string(handle, text)) }
  func rawText(_ text: String) -> PDFObject { object(qpdf_oh_new_string(handle, text)) }
  func flag(_ flag: Bool) -> PDFObject { object(qpdf_oh_new_bool(handle, flag ? 1 : 0)) }

  func number(_ value: Double) -> PDFObject {
    if value == value.rounded() { return object(qpdf_oh_new_integer(handle, Int64(value.whole))) }
    return object(qpdf_oh_new_real_from_double(handle, value, Self.decimalsWritten))
  }

  func rect(_ rect: Rect) -> PDFObject { array([rect.x0, rect.y0, rect.x1, rect.y1].map(number)) }

  func array(_ items: [PDFObject]) -> PDFObject {
    let array = object(qpdf_oh_new_array(handle))
    for item in items { qpdf_oh_append_item(handle, array.handle, item.handle) }
    return array
  }

  func dictionary(_ entries: KeyValuePairs<String, PDFObject> = [:]) -> PDFObject {
    let dictionary = object(qpdf_oh_new_dictionary(handle))
    for (key, value) in entries { dictionary[key] = value }
    return dictionary
  }

  func stream(_ bytes: [UInt8]) -> PDFObject {
    let stream = object(qpdf_oh_new_stream(handle))
    stream.replaceData(bytes)
    return stream
  }

  /// Nil unless the bytes are exactly one direct object.
  func parse(_ source: [UInt8]) -> PDFObject? {
    _ = takeError()
    let cString = source.map { CChar(bitPattern: $0) } + [0]
    let parsed = object(qpdf_oh_parse(handle, cString))
    return takeError() == nil ? parsed : nil
  }

  /// Brings over an object of another document, with all that it refers to except pages.
  func adopt(_ foreign: PDFObject) -> PDFObject {
    guard foreign.document !== self else { return foreign }
    if !sources.contains(where: { $0 === foreign.document }) { sources.append(foreign.document) }
    return object(qpdf_oh_copy_foreign_object(handle, foreign.document.handle, foreign.indirect.handle))
  }

  // MARK: Writing

  /// The same objects always give the same bytes, unless `quickly` spares compression and hashing.
  package func bytes(quickly: Bool = false) throws -> [UInt8] {
    _ = takeError()
    qpdf_init_write_memory(handle)
    try write(compressing: !quickly, hashing: !quickly)
    return Array(UnsafeBufferPointer(start: qpdf_get_buffer(handle), count: qpdf_get_buffer_length(handle)))
  }

  /// The same without ever holding them. It is no whole file until this returns, so `path` must be a hidden one.
  /// `identity` stands for what it is made from, and spares hashing it all.
  func write(toHidden path: String, identity: String) throws {
    try Files.makeFolder(path.folder)
    _ = takeError()
    qpdf_init_write(handle, path)
    guard takeError() == nil else { throw Self.unwritable }
    trailer["ID"] = array([rawText(identity), rawText(identity)])
    try write(compressing: true, hashing: false)
    // qpdf takes no notice if the disk has no room for the last few bytes.
    let file = try Descriptor(reading: path)
    let end = Array("%%EOF\n".utf8)
    let size = FileStatus(path)?.size ?? 0
    guard try file.read(at: max(0, size - end.count), count: end.count) == end else { throw Self.unwritable }
    file.flush()
  }

  private static let unwritable = FileError("it cannot be written", "Check that its disk has room.", isPassing: true)

  private func write(compressing: Bool, hashing: Bool) throws {
    qpdf_set_minimum_pdf_version(handle, "1.7")
    qpdf_set_decode_level(handle, qpdf_dl_none)
    qpdf_set_compress_streams(handle, compressing ? 1 : 0)
    // qpdf cannot derive an id from encrypted content, and the owner's restrictions are not Bolt's to drop.
    if !hashing || qpdf_is_encrypted(handle) != 0 {
      qpdf_set_static_ID(handle, 1)
    } else {
      qpdf_set_deterministic_ID(handle, 1)
    }
    qpdf_write(handle)
    guard let error = takeError() else { return }
    throw error.code == qpdf_e_system
      ? Self.unwritable : FileError("its objects cannot be copied (\(error.text))", FileError.exportAgain)
  }
}
