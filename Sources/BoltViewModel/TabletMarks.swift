import BoltBase
import BoltMarks
import BoltPlaces

/// A mark as the tablet is sent it.
package struct CommentedMark: Packable {
  var mark = Mark()
  /// The newest first.
  package var comments: [MarkComment] = []

  package init() {}

  package init(_ mark: Mark, comments: [MarkComment]) {
    self.mark = mark
    self.comments = comments
  }

  package mutating func exchange(with wire: inout Wire) { wire.pass(&mark, &comments) }
}

/// One of the parts that a binder's marks are sent in, so that a change costs a device only its own part.
package struct MarkPart: Packable {
  var position = 0, partCount = 1
  package var marks: [CommentedMark] = []

  private static let usualCount = 256, mostParts = 128

  package init() {}

  /// A mark stays in its part until the binder has twice as many.
  package static func all(of marks: [CommentedMark]) -> [MarkPart] {
    var count = 1
    while count < mostParts, count * usualCount < marks.count { count *= 2 }
    var parts = (0..<count).map { position in
      var part = MarkPart()
      part.position = position
      part.partCount = count
      return part
    }
    for mark in marks { parts[Fingerprint.bucket(of: mark.mark.id, among: count)].marks.append(mark) }
    return parts
  }

  package mutating func exchange(with wire: inout Wire) {
    wire.pass(&position, &partCount, &marks)
    wire.require((1...Self.mostParts).contains(partCount) && (0..<partCount).contains(position))
  }
}

/// The server's marks, with the changes that still wait on the device laid over them.
package final class TabletMarks {
  /// Finds a part's marks without looking at each.
  private final class Shelf {
    let marks: [CommentedMark]
    var byID: [String: Int] = [:]
    private var byKind = KeyedRows<Int>()
    private var offTheGround: [Int] = []
    /// In degrees, about a kilometer.
    private var onTheGround = SpatialGrid(side: 0.01)

    init(_ marks: [CommentedMark]) {
      self.marks = marks
      for position in marks.indices {
        byID[marks[position].mark.id] = position
        byKind.add(position, under: marks[position].mark.kind)
        if let ground = marks[position].mark.place.ground {
          onTheGround.insert(position, at: Rect(around: ground.asPoint, side: 0))
        } else {
          offTheGround.append(position)
        }
      }
    }

    func candidates(kind: String?, in scope: MarkScope) -> [Int] {
      switch scope {
      case .everywhere: kind.map { byKind.rows(KeyMatch($0)) } ?? Array(marks.indices)
      case .area(let area): offTheGround + onTheGround.items(near: area)
      case .offTheGround: offTheGround
      }
    }
  }

  var legend = Legend()
  /// Rises with each change.
  private(set) var revision = 0
  private var shelves = [Shelf([])]
  private var waiting: [MarkEntry] = []
  /// The marks that those changes touch, as they leave them.
  private var changed: [String: CommentedMark] = [:]

  /// A part of another count is the first of a whole new set.
  package func setSaved(_ part: MarkPart) {
    if shelves.count != part.partCount { shelves = Array(repeating: Shelf([]), count: part.partCount) }
    shelves[part.position] = Shelf(part.marks)
    layChanges()
  }

  /// Oldest first.
  package func setWaiting(_ entries: [MarkEntry]) {
    waiting = entries
    layChanges()
  }

  /// Nil for one that is unknown or removed.
  package subscript(id: String) -> CommentedMark? {
    let found = changed[id] ?? saved(id)
    return found?.mark.isRemoved == false ? found : nil
  }

  /// Also of one that was removed.
  func knows(_ id: String) -> Bool { changed[id] != nil || saved(id) != nil }

  package func isWaiting(_ id: String) -> Bool { changed[id] != nil }

  /// Those that the server has, for the device to store.
  package var photos: [String] {
    shelves.flatMap { $0.marks.flatMap { [$0.mark.photo].compactMap { $0 } + $0.comments.compactMap { $0.photo } } }
  }

  package func current(kind: String?, in scope: MarkScope) -> [Mark] {
    func isWanted(_ mark: Mark) -> Bool {
      (kind == nil || mark.kind == kind) && scope.includes(mark) && !mark.isRemoved
    }
    var found: [Mark] = []
    for shelf in shelves {
      for position in shelf.candidates(kind: kind, in: scope) where isWanted(shelf.marks[position].mark) {
        if changed.isEmpty || changed[shelf.marks[position].mark.id] == nil { found.append(shelf.marks[position].mark) }
      }
    }
    return found + changed.values.map { $0.mark }.filter(isWanted).sorted { $0.id < $1.id }
  }

  private func saved(_ id: String) -> CommentedMark? {
    let shelf = shelves[Fingerprint.bucket(of: id, among: shelves.count)]
    return shelf.byID[id].map { shelf.marks[$0] }
  }

  private func layChanges() {
    revision += 1
    changed = [:]
    for draft in waiting {
      var target = changed[draft.mark] ?? saved(draft.mark) ?? CommentedMark()
      var entry = draft
      entry.sequence = target.mark.sequence + 1
      target.mark.apply(entry, legend: legend)
      if target.mark.expiry == nil { target.mark.readExpiry() }
      // The server may have the change already, if only its answer was lost.
      if let comment = MarkComment(entry), !target.comments.contains(where: { $0.id == comment.id }) {
        target.comments.insert(comment, at: 0)
      }
      changed[draft.mark] = target
    }
  }
}
