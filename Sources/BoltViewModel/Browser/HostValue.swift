// This folder is compiled only to WebAssembly, by Plugins/BuildViewer.
// Sources/Web/scripts/core.js is the other side of each function that it imports from "host".

import BoltBase
import BoltMarks
import BoltPlaces
import BoltRouting
import BoltSearch

/// A JavaScript value, by its place in a list that the browser keeps for the length of one question.
struct HostValue: LooseValue {
  let handle: Int32

  /// As core.js numbers them.
  private enum Kind: Int32 { case nothing, no, yes, number, text, other }

  private var kind: Kind { Kind(rawValue: hostKind(handle)) ?? .other }

  var isNull: Bool { kind == .nothing }
  var isTrue: Bool { kind == .yes }
  var double: Double? { kind == .number ? hostNumber(handle) : nil }
  var string: String? { kind == .text ? plainText : nil }
  var plainText: String { String(utf8: bytes) }
  var items: [HostValue] { (0..<hostItemCount(handle)).map { HostValue(handle: hostItem(handle, $0)) } }
  var keys: [String] { HostValue(handle: hostKeys(handle)).items.map { $0.plainText } }

  subscript(key: String) -> HostValue { HostValue(handle: hostMember(handle, key.host.handle)) }

  /// Of a Uint8Array, or of any other value's text in UTF-8.
  var bytes: [UInt8] {
    let encoded = hostEncode(handle)
    let count = Int(hostItemCount(encoded))
    return [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
      hostCopyBytes(encoded, buffer.baseAddress)
      filled = count
    }
  }

  static var null: HostValue { HostValue(handle: hostMakeNull()) }
}

extension HostValue: ExpressibleByDictionaryLiteral {
  init(dictionaryLiteral members: (String, HostValue)...) { self.init(members: members) }

  init(members: [(String, HostValue)]) {
    handle = hostMakeObject()
    for (key, value) in members { hostSetMember(handle, key.host.handle, value.handle) }
  }
}

/// A value that the browser can be given.
protocol Hostable { var host: HostValue { get } }

extension HostValue: Hostable { var host: HostValue { self } }
extension Bool: Hostable { var host: HostValue { HostValue(handle: hostMakeFlag(self ? 1 : 0)) } }
extension Double: Hostable { var host: HostValue { HostValue(handle: hostMakeNumber(self)) } }
extension Int: Hostable { var host: HostValue { Double(self).host } }
extension Optional: Hostable where Wrapped: Hostable { var host: HostValue { self?.host ?? .null } }

extension String: Hostable {
  var host: HostValue {
    var text = self
    return text.withUTF8 { HostValue(handle: hostMakeText($0.baseAddress, Int32($0.count))) }
  }

}

extension Array: Hostable where Element: Hostable {
  var host: HostValue {
    let list = hostMakeList()
    for item in self { hostAppend(list, item.host.handle) }
    return HostValue(handle: list)
  }
}

extension Timestamp: Hostable {
  static var now: Timestamp { Timestamp(milliseconds: hostNow()) }

  /// As JavaScript counts time.
  init(milliseconds: Double) { self.init(seconds: Int64(exactly: (milliseconds / 1000).rounded(.down)) ?? 0) }

  var host: HostValue { (Double(seconds) * 1000).host }
}

@_extern(wasm, module: "host", name: "kind") @_extern(c) func hostKind(_ value: Int32) -> Int32
@_extern(wasm, module: "host", name: "number") @_extern(c) func hostNumber(_ value: Int32) -> Double
@_extern(wasm, module: "host", name: "itemCount") @_extern(c) func hostItemCount(_ list: Int32) -> Int32
@_extern(wasm, module: "host", name: "item") @_extern(c) func hostItem(_ list: Int32, _ index: Int32) -> Int32
@_extern(wasm, module: "host", name: "keys") @_extern(c) func hostKeys(_ object: Int32) -> Int32
@_extern(wasm, module: "host", name: "member") @_extern(c) func hostMember(_ object: Int32, _ key: Int32) -> Int32
@_extern(wasm, module: "host", name: "encode") @_extern(c) func hostEncode(_ value: Int32) -> Int32
@_extern(wasm, module: "host", name: "copyBytes") @_extern(c)
func hostCopyBytes(_ bytes: Int32, _ target: UnsafeMutablePointer<UInt8>?)
@_extern(wasm, module: "host", name: "makeNull") @_extern(c) func hostMakeNull() -> Int32
@_extern(wasm, module: "host", name: "makeFlag") @_extern(c) func hostMakeFlag(_ flag: Int32) -> Int32
@_extern(wasm, module: "host", name: "makeNumber") @_extern(c) func hostMakeNumber(_ number: Double) -> Int32
@_extern(wasm, module: "host", name: "makeText") @_extern(c)
func hostMakeText(_ start: UnsafePointer<UInt8>?, _ count: Int32) -> Int32
@_extern(wasm, module: "host", name: "makeList") @_extern(c) func hostMakeList() -> Int32
@_extern(wasm, module: "host", name: "append") @_extern(c) func hostAppend(_ list: Int32, _ item: Int32)
@_extern(wasm, module: "host", name: "makeObject") @_extern(c) func hostMakeObject() -> Int32
@_extern(wasm, module: "host", name: "setMember") @_extern(c)
func hostSetMember(_ object: Int32, _ key: Int32, _ value: Int32)
@_extern(wasm, module: "host", name: "now") @_extern(c) func hostNow() -> Double
