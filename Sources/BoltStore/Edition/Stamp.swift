import BoltBase
import BoltSystem
import BoltTables

/// The one answer to "has this changed?": two stamps are equal only if none of their files can have.
///
/// It costs one look at each file's status. A file so new that another write might not show, or a pipe, gets a stamp
/// that equals no other.
package struct Stamp: Equatable, Sendable {
  package let text: String

  package init(_ files: [FoundFile]) {
    var print = Fingerprint()
    for file in files {
      print.mix(file.path)
      print.mix(file.status?.stamp ?? 0)
    }
    let areSettled = files.compactMap(\.status).allSatisfy { $0.hasSettled && ($0.isFile || $0.isFolder) }
    text = areSettled ? String(print.value, radix: 16) : .randomID()
  }
}

extension BinderFolder {
  /// As they were when they were listed.
  var sheetFiles: [FoundFile] { listing.sheets.map { FoundFile($0.path, status: $0.status) } }

  /// The files beside the sheets that shape an edition: bolt.ini, the placements, and the tables' files.
  /// `addresses` take the place of the ones that bolt.ini names.
  func supportingFiles(addresses: AddressFile?) -> [FoundFile] {
    let tables = [(addresses ?? settings.addresses)?.path, settings.centerlines?.path].compactMap { $0 }
    return [settingsFile].compactMap { $0 } + [placementsFile].filter { $0.status != nil }
      + tables.flatMap { TableFile(path: Files.resolved($0)).files() }
  }

  /// Of all that makes an edition: sheets, settings, placements, address points and centerlines.
  package func editionStamp(addresses: AddressFile? = nil) -> Stamp {
    Stamp(sheetFiles + supportingFiles(addresses: addresses))
  }

}
