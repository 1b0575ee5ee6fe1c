import BoltBase

/// The page of a made book, in points. The two small sizes stand upright, so that the rings are always on the left.
package enum Paper: String, Codable, Sendable, PackableCase {
  case letter, tabloid, a4, a3

  /// How far a cell's map reaches into each of its neighbors.
  package static let overlap = 16.0
  private static let rings = 54.0, unprintable = 18.0
  private static let header = 26.0, footer = 54.0
  /// Around the frame, for the neighbors' names.
  private static let border = 12.0

  package var page: Rect {
    switch self {
    case .letter: Rect(0, 0, 612, 792)
    case .tabloid: Rect(0, 0, 1224, 792)
    case .a4: Rect(0, 0, 595, 842)
    case .a3: Rect(0, 0, 1191, 842)
    }
  }

  /// What a printer reaches and no hole is punched in.
  package var printable: Rect {
    Rect(Self.rings, Self.unprintable, page.x1 - Self.unprintable, page.y1 - Self.unprintable)
  }

  package var frame: Rect {
    Rect(printable.x0, printable.y0 + Self.header, printable.x1, printable.y1 - Self.footer).grown(by: -Self.border)
  }

  /// The part of a cell's map that is its own.
  package var core: Rect { frame.grown(by: -Self.overlap) }

  package var footer: Rect { Rect(frame.x0, printable.y1 - Self.footer + 2, frame.x1, printable.y1) }
}
