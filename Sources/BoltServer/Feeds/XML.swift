import BoltBase
import CExpat

/// An element of an XML document, read by Expat. Names are without their namespace.
package final class XML {
  package let name: String
  private(set) var children: [XML] = []
  private var bytes: [UInt8] = []

  let attributes: [String: String]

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
    guard let parser = XML_ParserCreateNS(nil, CChar(UInt8(ascii: " "))) else { throw BoltError("", "memory ran out") }
    defer { XML_ParserFree(parser) }
    let builder = Builder(parser)
    XML_SetUserData(parser, Unmanaged.passUnretained(builder).toOpaque())
    XML_SetStartElementHandler(parser) { context, name, attributes in
      if let name, let attributes { Builder.of(context)?.open(String(cString: name), attributes) }
    }
    XML_SetEndElementHandler(parser) { context, _ in Builder.of(context)?.close() }
    XML_SetCharacterDataHandler(parser) { context, start, count in
      Builder.of(context)?.add(UnsafeRawBufferPointer(start: start, count: Int(count)))
    }
    XML_SetStartDoctypeDeclHandler(parser) { context, _, _, _, _ in
      Builder.of(context)?.refuse("it has a DOCTYPE, as a web page has")
    }
    guard XML_Parse(parser, bytes, Int32(clamping: bytes.count), 1) == XML_STATUS_OK else {
      let cause = String(cString: XML_ErrorString(XML_GetErrorCode(parser)))
      let fault = "it is not whole XML: \(cause) on line \(bolt_xml_line(parser))"
      throw BoltError("", builder.refusal ?? fault)
    }
    return builder.document
  }

  private final class Builder {
    let document = XML(name: "")
    private(set) var refusal: String?
    private var unclosed: [XML] = []
    private var count = 0
    private let parser: XML_Parser

    /// They bound the stack and the memory, whatever the bytes hold.
    private static let deepest = 64, mostElements = 1_000_000

    init(_ parser: XML_Parser) { self.parser = parser }

    static func of(_ context: UnsafeMutableRawPointer?) -> Builder? {
      context.map { Unmanaged<Builder>.fromOpaque($0).takeUnretainedValue() }
    }

    /// `list` has names and values in turn, and ends with nil.
    func open(_ name: String, _ list: UnsafePointer<UnsafePointer<CChar>?>) {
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

    func add(_ text: UnsafeRawBufferPointer) { unclosed.last?.bytes += text }
    func close() { _ = unclosed.popLast() }

    func refuse(_ cause: String) {
      refusal = cause
      XML_StopParser(parser, 0)
    }
  }
}
