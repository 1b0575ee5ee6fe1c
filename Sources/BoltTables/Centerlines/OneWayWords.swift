import BoltCore

/// What a file's one-way column means. Some letters mean one thing in one scheme and another in the next, so the
/// column is read as a whole.
struct OneWayWords {
  private let meaningOfF: Traffic?, meaningOfT: Traffic?, meaningOfN: Traffic

  private static let forward: Set = [
    "yes", "y", "true", "1", "ft", "fromto", "forward", "with", "fw", "ja", "oui", "si", "oneway", "sensdirect",
    "asdrawn",
  ]
  private static let backward: Set = ["-1", "tf", "tofrom", "backward", "reverse", "against", "bw", "sensinverse"]
  private static let bothWays: Set = [
    "no", "false", "0", "b", "both", "bothways", "twoway", "2way", "tw", "none", "nein", "non", "doublesens",
    "bidirectional", "reversible", "alternating",
  ]

  /// `values` are all that the column holds.
  init(_ values: some Sequence<String>) {
    let keys = Set(values.map(Self.key))
    // Beside B for both, F and T are "from" and "to". Alone they are as likely "false" and "true".
    let namesEnds = keys.contains("b")
    meaningOfF = namesEnds ? .forward : nil
    meaningOfT = namesEnds ? .backward : nil
    // Beside FT and TF, and unless Y shows it to be "no", N is Esri's "no travel".
    let isEsris = !keys.isDisjoint(with: ["ft", "tf"]) && !keys.contains("y")
    meaningOfN = isEsris ? [] : .bothWays
  }

  /// Nil if it is not understood. It is empty for a line that is closed both ways.
  func traffic(_ value: String) -> Traffic? {
    switch Self.key(value) {
    case "f": meaningOfF
    case "t": meaningOfT
    case "n": meaningOfN
    case "nv", "closed": []
    case let key where Self.forward.contains(key): .forward
    case let key where Self.backward.contains(key): .backward
    case let key: Self.bothWays.contains(key) ? .bothWays : nil
    }
  }

  private static func key(_ value: String) -> String {
    if let number = Double(decimal: value.folded) { return number.plain }
    // A spreadsheet may write −1 as "(1)", which must not pass for 1.
    return value.squashed.isDigits ? value : value.squashed
  }
}
