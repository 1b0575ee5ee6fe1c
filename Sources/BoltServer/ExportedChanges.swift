import BoltBase
import BoltKit
import BoltStore
import BoltSystem

/// Takes in the file in which an export hands over the changes that were made in it.
package struct ExportedChanges {
  package private(set) var takenCount = 0, knownCount = 0
  /// Those that were refused. The rest go on.
  package private(set) var problems: [BoltError] = []

  /// It lets the next export tell its device which changes have arrived.
  static let idPrefix = "export-"
  private static let format = 1

  package init(file: String, into binder: Binder) throws {
    let bytes = try Files.read(file)
    guard let json = try? JSON(parsing: bytes), let format = json["bolt_changes"].int else {
      throw BoltError(
        file, "it is not a whole file of changes", "In the exported viewer, choose Settings and then Save the changes.")
    }
    guard format <= Self.format else {
      throw BoltError(file, "it is in format \(format), which this Bolt cannot read", "Upgrade Bolt.")
    }
    for (number, parcel) in zip(1..., json["changes"].items) {
      do {
        try take(parcel, into: binder)
      } catch let refusal as HTTPResponse {
        problems.append(BoltError("\(file), change \(number)", refusal.message))
      } catch let refusal as RefusedChange {
        problems.append(BoltError("\(file), change \(number)", refusal.description))
      }
    }
  }

  private mutating func take(_ parcel: JSON, into binder: Binder) throws {
    let request = try ChangeRequest(parcel["change"])
    let photo = parcel["photo"].string.map { [UInt8](base64: $0) }
    if let photo, Photos.name(for: photo) == nil { throw HTTPResponse(.unsupportedType, "its photo is no picture") }
    let isKnown = try binder.markLog.history(of: request.mark).contains { $0.id == request.id }
    _ = try request.record(in: binder, photo: photo)
    if isKnown { knownCount += 1 } else { takenCount += 1 }
  }
}
