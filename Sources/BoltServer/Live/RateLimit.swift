import BoltSystem

/// Lets through a minute's share of requests at once, and then as many as that share earns.
struct RateLimit {
  private var used = 0.0
  private var lastTime = 0.0

  /// `setting` is the key of the limit in bolt.ini.
  mutating func admit(perMinute limit: Int, setting: String, at time: Double = Clock.uptime) throws {
    used = max(0, used - (time - lastTime) * Double(limit) / 60)
    lastTime = time
    guard used + 1 <= Double(limit) else {
      var refusal = HTTPResponse(
        .tooMany, "More than the limit of \(limit) a minute have come. \(Limits.remedy(setting))")
      refusal.headers["Retry-After"] = String(max(1, 60 / limit))
      throw refusal
    }
    used += 1
  }
}
