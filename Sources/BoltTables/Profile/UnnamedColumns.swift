import BoltBase

extension Table {
  /// Of columns that have no use yet, the first that could say which rows are gone, and whose name does not tell. A flag,
  /// or a date that some rows have, reads the same whether it is of a retirement or of a coat of paint.
  /// `tellingNames` are those that would tell, of which a header may be the cut-off start.
  func columnOfUnknownMeaning(among unused: [Column], tellingNames: [PhraseList]) -> Column? {
    unused.first { $0.couldTellWhatIsGone && ($0.name.isGeneric || $0.name.isStart(ofAny: tellingNames)) }
  }
}

extension Column {
  var couldTellWhatIsGone: Bool {
    // A lone 1 is as likely the row's number.
    if rowCount == 1, holds(.number), !holds(.date) { return false }
    // Zeros throughout are a number that nobody filled in.
    if holds(.direction), share(of: .flag) < 1 { return false }
    if holds(.flag) { return values.contains { Double(decimal: $0.text) != 0 } }
    guard holds(.date) else { return false }
    return filledShare < 1 || values.contains { TableTime.end($0.text).map { $0 > .now } ?? true }
  }
}
