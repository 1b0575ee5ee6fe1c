import BoltBase

public enum Severity: String, Sendable, CaseIterable { case error, warning, info }

/// Something wrong with a binder: what, where, and how to fix it.
public struct Finding: Sendable, Equatable {
  /// The rule's name, such as `broken-link`.
  public package(set) var rule = ""
  public package(set) var severity = Severity.error
  /// The sheet that holds the fault; for a link, the sheet it is drawn on.
  public package(set) var sheet: String?
  /// That sheet's path within the binder.
  public package(set) var file: String?
  public package(set) var page: Int?
  public package(set) var rect: Rect?
  public let message: String
  public let fix: String
  /// For a faulty link: its place among the page's annotations, and the sheet it should open if that is certain.
  package var annotation: Int?, rightTarget: String?

  package init(_ message: String, fix: String) {
    self.message = message
    self.fix = fix
  }
}

extension Finding {
  func on(_ sheet: Sheet, page: Int? = nil, rect: Rect? = nil) -> Finding {
    var finding = self
    finding.sheet = sheet.name
    finding.file = sheet.file
    finding.page = page
    finding.rect = rect
    return finding
  }

  func onMissingSheet(_ name: String) -> Finding {
    var finding = self
    finding.sheet = name
    return finding
  }

  /// For a file that is no sheet.
  func onFile(_ path: String) -> Finding {
    var finding = self
    finding.file = path
    return finding
  }
}
