/// A value that rests in the index, or travels to a worker or the tablet, as bytes. One method both packs and unpacks, so the two
/// cannot drift apart. The bytes are private to one build and are never a stored format.
///
/// The tablet's Swift has no `Codable`, and the index needs more speed than that gives: see Spec/Architecture.md.
/// Passing is inlinable, so that each type's method is compiled for its own fields.
@usableFromInline package protocol Packable {
  init()
  mutating func exchange(with wire: inout Wire)
}

extension Packable {
  package var packed: [UInt8] {
    var wire = Wire(bytes: [], isReading: false)
    wire.bytes.reserveCapacity(Wire.usualLength)
    var copy = self
    copy.exchange(with: &wire)
    return wire.bytes
  }

  /// Nil if the bytes are not exactly one value.
  package init?(packed: [UInt8]) {
    self.init()
    var wire = Wire(bytes: packed, isReading: true)
    exchange(with: &wire)
    guard !wire.hasFailed, wire.position == packed.count else { return nil }
  }
}

/// Bytes being written or read. `pass` does whichever of the two is under way.
@usableFromInline package struct Wire {
  @usableFromInline var bytes: [UInt8]
  @usableFromInline package let isReading: Bool
  @usableFromInline var position = 0
  @usableFromInline var hasFailed = false

  /// Room for most records.
  fileprivate static let usualLength = 480

  @inlinable package mutating func pass(_ a: inout some Packable) { a.exchange(with: &self) }

  @inlinable package mutating func pass(_ a: inout some Packable, _ b: inout some Packable) {
    pass(&a)
    pass(&b)
  }

  @inlinable package mutating func pass(_ a: inout some Packable, _ b: inout some Packable, _ c: inout some Packable) {
    pass(&a, &b)
    pass(&c)
  }

  @inlinable package mutating func pass(
    _ a: inout some Packable, _ b: inout some Packable, _ c: inout some Packable, _ d: inout some Packable
  ) {
    pass(&a, &b)
    pass(&c, &d)
  }

  @inlinable package mutating func pass(
    _ a: inout some Packable, _ b: inout some Packable, _ c: inout some Packable, _ d: inout some Packable,
    _ e: inout some Packable, _ f: inout some Packable
  ) {
    pass(&a, &b, &c)
    pass(&d, &e, &f)
  }

  /// In one copy. The elements must be laid out alike on the tablet, and without padding.
  package mutating func pass<Element: BitwiseCopyable>(plain values: inout [Element]) {
    let size = MemoryLayout<Element>.stride
    let byteCount = length(values.count * size)
    guard isReading else { return values.withUnsafeBytes { bytes.append(contentsOf: $0) } }
    guard let range = take(byteCount / size * size) else { return }
    values = Array(unsafeUninitializedCapacity: range.count / size) { buffer, count in
      bytes.withUnsafeBytes { UnsafeMutableRawBufferPointer(buffer).copyMemory(from: .init(rebasing: $0[range])) }
      count = range.count / size
    }
  }

  /// What was read is damaged unless this holds.
  package mutating func require(_ isSound: @autoclosure () -> Bool) {
    if isReading, !isSound() { hasFailed = true }
  }

  @inlinable mutating func raw<Value: BitwiseCopyable>(_ value: inout Value) {
    guard isReading else { return withUnsafeBytes(of: value) { bytes.append(contentsOf: $0) } }
    guard let range = take(MemoryLayout<Value>.size) else { return }
    value = bytes.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: range.lowerBound, as: Value.self) }
  }

  /// Passes a length. One that the remaining bytes cannot hold fails before anything is allocated.
  @usableFromInline mutating func length(_ known: Int) -> Int {
    var count = UInt32(clamping: known)
    raw(&count)
    if isReading, hasFailed || count > bytes.count - position {
      hasFailed = true
      return 0
    }
    return Int(count)
  }

  @inlinable mutating func take(_ count: Int) -> Range<Int>? {
    guard !hasFailed, position + count <= bytes.count else {
      hasFailed = true
      return nil
    }
    position += count
    return position - count..<position
  }

  @usableFromInline mutating func text(_ text: inout String) {
    let count = length(text.utf8.count)
    guard isReading else { return text.withUTF8 { bytes.append(contentsOf: $0) } }
    guard let range = take(count) else { return }
    text = bytes.withUnsafeBufferPointer { String(utf8: UnsafeBufferPointer(rebasing: $0[range])) }
  }
}

extension Int64: Packable {
  @inlinable package mutating func exchange(with wire: inout Wire) { wire.raw(&self) }
}

extension UInt32: Packable {
  @inlinable package mutating func exchange(with wire: inout Wire) { wire.raw(&self) }
}

extension UInt64: Packable {
  @inlinable package mutating func exchange(with wire: inout Wire) { wire.raw(&self) }
}

extension Double: Packable {
  @inlinable package mutating func exchange(with wire: inout Wire) { wire.raw(&self) }
}

extension String: Packable {
  @inlinable package mutating func exchange(with wire: inout Wire) { wire.text(&self) }
}

extension Int: Packable {
  /// Always in 64 bits, though the tablet's own have 32.
  @inlinable package mutating func exchange(with wire: inout Wire) {
    var wide = Int64(self)
    wire.raw(&wide)
    self = Int(clamping: wide)
  }
}

extension Bool: Packable {
  @inlinable package mutating func exchange(with wire: inout Wire) {
    var byte: UInt8 = self ? 1 : 0
    wire.raw(&byte)
    self = byte != 0
  }
}

extension Array: Packable where Element: Packable {
  @inlinable package mutating func exchange(with wire: inout Wire) {
    let count = wire.length(count)
    guard wire.isReading else {
      // Passing them in place would copy the whole array.
      for var element in self { element.exchange(with: &wire) }
      return
    }
    self = count == 0 ? [] : Array(repeating: Element(), count: count)
    for index in indices { self[index].exchange(with: &wire) }
  }
}

/// Bytes that pass in one copy, and not one by one.
package struct Bytes: Packable {
  package var all: [UInt8] = []

  package init() {}
  package init(_ all: [UInt8]) { self.all = all }

  package mutating func exchange(with wire: inout Wire) { wire.pass(plain: &all) }
}

extension Optional: Packable where Wrapped: Packable {
  @inlinable package init() { self = nil }

  @inlinable package mutating func exchange(with wire: inout Wire) {
    var isPresent = self != nil
    wire.pass(&isPresent)
    guard isPresent else {
      self = nil
      return
    }
    var value = self ?? Wrapped()
    wire.pass(&value)
    self = value
  }
}

/// An enumeration without payloads.
@usableFromInline package protocol PackableCase: Packable, CaseIterable, Equatable where AllCases == [Self] {}

extension PackableCase {
  @inlinable package init() { self = Self.allCases[0] }

  @inlinable package mutating func exchange(with wire: inout Wire) {
    let cases = Self.allCases
    var index = wire.isReading ? 0 : UInt8(cases.firstIndex(of: self) ?? 0)
    wire.raw(&index)
    if index < cases.count { self = cases[Int(index)] } else { wire.hasFailed = true }
  }
}
