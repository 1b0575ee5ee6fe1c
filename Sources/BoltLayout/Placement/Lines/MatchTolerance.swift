/// How far two drawings of one line may differ.
enum MatchTolerance {
  /// In points: how far a producer's rounding may move a vertex. ArcMap's grid is 0.12.
  static let rounding = 0.13
  /// In points of the coarser sheet.
  static let sameWay = 3.0
}
