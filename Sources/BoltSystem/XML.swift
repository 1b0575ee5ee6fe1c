import BoltCore

/// An element of an XML document, read by Expat. Names are without their namespace.
package final class XML {
  package let name: String
  package private(set) var children: [XML] = []
  private var bytes: [UInt8] = []

  package let attributes: [String: String]

  private init(name: String, attributes: [String: String] = [:]) {
    self.name = name
    self.attributes = attributes
  }

  package var text: String { String(utf8: bytes).trimmed }
  package func all(_ name: String) -> [XML] { children.filter { $0.name == name } }
  /// The text of the first child of that name, unless it is empty.
  package subscript(name: String) -> String? { children.first { $0.name == name }?.text.nonEmpty }

  /// However deep they lie.
  package func descendants(_ name: String) -> [XML] {
    children.flatMap { $0.name == name ? [$0] : $0.descendants(name) }
  }

  /// The document, whose one child is its root. One with a document type is refused, so no entity is ever expanded.
  package static func document(_ bytes: [UInt8]) throws -> XML {
    let library = try LoadedLibrary(
      ["libexpat.so.1"], otherwise: BoltError("", "Expat is not installed", "Install Debian's libexpat1."))
    let create: @convention(c) (Text?, CChar) -> Handle = try library.function("XML_ParserCreateNS")
    let free: @convention(c) (Handle) -> Void = try library.function("XML_ParserFree")
    let setContext: @convention(c) (Handle, Handle) -> Void = try library.function("XML_SetUserData")
    let onElement: @convention(c) (Handle, Start, End) -> Void = try library.function("XML_SetElementHandler")
    let onText: @convention(c) (Handle, Characters) -> Void = try library.function("XML_SetCharacterDataHandler")
    let onDoctype: @convention(c) (Handle, Doctype) -> Void = try library.function("XML_SetStartDoctypeDeclHandler")
    let parse: @convention(c) (Handle, UnsafePointer<UInt8>?, Int32, Int32) -> Int32 = try library.function("XML_Parse")
    let errorCode: @convention(c) (Handle) -> Int32 = try library.function("XML_GetErrorCode")
    let errorText: @convention(c) (Int32) -> Text = try library.function("XML_ErrorString")
    let line: @convention(c) (Handle) -> UInt = try library.function("XML_GetCurrentLineNumber")

    let parser = create(nil, CChar(UInt8(ascii: " ")))
    defer { free(parser) }
    let builder = Builder(parser, stop: try library.function("XML_StopParser"))
    setContext(parser, Unmanaged.passUnretained(builder).toOpaque())
    onElement(
      parser, { context, name, attributes in Builder.of(context).open(String(cString: name), attributes) },
      { context, _ in Builder.of(context).close() })
    onText(parser) { context, start, count in
      Builder.of(context).add(UnsafeBufferPointer(start: start, count: Int(count)))
    }
    onDoctype(parser) { context, _, _, _, _ in Builder.of(context).refuse("it has a DOCTYPE, as a web page has") }
    guard parse(parser, bytes, Int32(clamping: bytes.count), 1) == 1 else {
      let fault = "it is not whole XML: \(String(cString: errorText(errorCode(parser)))) on line \(line(parser))"
      throw BoltError("", builder.refusal ?? fault)
    }
    return builder.document
  }

  private typealias Handle = UnsafeMutableRawPointer
  private typealias Text = UnsafePointer<CChar>
  private typealias Start = @convention(c) (Handle, Text, UnsafePointer<Text?>) -> Void
  private typealias End = @convention(c) (Handle, Text) -> Void
  private typealias Characters = @convention(c) (Handle, UnsafePointer<UInt8>?, Int32) -> Void
  private typealias Doctype = @convention(c) (Handle, Text?, Text?, Text?, Int32) -> Void
  private typealias Stop = @convention(c) (Handle, UInt8) -> Int32

  private final class Builder {
    let document = XML(name: "")
    private(set) var refusal: String?
    private var unclosed: [XML] = []
    private var count = 0
    private let parser: Handle, stop: Stop

    /// They bound the stack and the memory, whatever the bytes hold.
    private static let deepest = 64, mostElements = 1_000_000

    init(_ parser: Handle, stop: Stop) {
      self.parser = parser
      self.stop = stop
    }

    static func of(_ context: Handle) -> Builder { Unmanaged<Builder>.fromOpaque(context).takeUnretainedValue() }

    /// `list` has names and values in turn, and ends with nil.
    func open(_ name: String, _ list: UnsafePointer<Text?>) {
      var attributes: [String: String] = [:]
      var next = list
      while let key = next[0], let value = next[1] {
        attributes[String(cString: key)] = String(cString: value)
        next += 2
      }
      let element = XML(name: name.parts(" ").last ?? name, attributes: attributes)
      (unclosed.last ?? document).children.append(element)
      unclosed.append(element)
      count += 1
      if unclosed.count > Self.deepest { refuse("its elements lie more than \(Self.deepest) deep") }
      if count > Self.mostElements { refuse("it has more than \(Self.mostElements) elements") }
    }

    func add(_ text: UnsafeBufferPointer<UInt8>) { unclosed.last?.bytes += text }
    func close() { _ = unclosed.popLast() }

    func refuse(_ cause: String) {
      refusal = cause
      _ = stop(parser, 0)
    }
  }
}
