import BoltBase
import BoltMarks
import BoltSearch

extension MarkChange {
  /// Why this should not be recorded, if it should not. Every change is held to this, wherever it comes from.
  /// `isNew` says that it makes its mark, and `currentKind` is that of the mark which it changes.
  package func objection(legend: Legend, isNew: Bool, currentKind: String? = nil) -> BoltError? {
    let ownKind: MarkKind
    switch kind.map(legend.kind) ?? .success(legend[currentKind ?? MarkKind.note]) {
    case .success(let found): ownKind = found
    case .failure(let error): return error
    }
    if place?.isNowhere == true {
      return BoltError("the place", "it needs a sheet, or a longitude and latitude")
    }
    if let heading, !heading.isEmpty, degrees.map((0...360).contains) != true {
      return BoltError("heading \(heading)", "it must be a number from 0 to 360, or N, NE and so on")
    }
    if ![photo?.nonEmpty, commentPhoto].compactMap({ $0 }).allSatisfy(Photos.isName) {
      return BoltError("the photo", "it must have the name that Bolt gave it")
    }
    for field in fields { if let objection = legend.objection(to: field, of: ownKind) { return objection } }
    if let objection = record?.objection { return objection }
    let isAddress = ownKind.id == MarkKind.address
    if isAddress, let objection = objectionToAddress(isNew: isNew) { return objection }
    let isEmptyNote = isNew && ownKind.id == MarkKind.note && [text, photo, comment].allSatisfy { $0?.nonEmpty == nil }
    return isEmptyNote ? BoltError("a note", "it needs text or a photo") : nil
  }

  private func objectionToAddress(isNew: Bool) -> BoltError? {
    if isNew || text != nil, AddressMark.address(in: text ?? "") == nil {
      return BoltError(
        "an address mark", "its text must be a house's number and street, without a unit", "Write it as 214 Cedar St.")
    }
    guard let place, place.point == nil, place.ground == nil else { return nil }
    return BoltError("an address mark", "it needs a spot, and not a whole sheet", "Give --at X,Y, or --lon and --lat.")
  }
}
