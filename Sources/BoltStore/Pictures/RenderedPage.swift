import BoltBase

/// What became of one page in a render.
public struct RenderedPage: Sendable {
  public enum Status: String, Sendable { case rendered, cached, failed }

  /// The sheet's name.
  public let name: String
  public let page: Int
  /// Nil if it failed.
  public let png: String?
  public let status: Status
  /// Why it failed, or what is missing from a damaged page that was kept.
  public let problem: BoltError?
}
