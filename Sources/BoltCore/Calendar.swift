// Timestamps as text, by GLib: FoundationEssentials knows no time zone but UTC. On the tablet the browser supplies
// `init?(_:)`, `text` and `local`.
#if !hasFeature(Embedded)
  import CGLib

  extension Timestamp {
    /// ISO 8601: a date, perhaps with a time and a zone. Without a zone it is this machine's.
    package init?(_ text: String) {
      let zone = g_time_zone_new_local()
      defer { g_time_zone_unref(zone) }
      guard let complete = Self.completed(text), let moment = g_date_time_new_from_iso8601(complete, zone) else {
        return nil
      }
      defer { g_date_time_unref(moment) }
      // Any other year would not be written with four digits in every zone.
      guard (1001...9998).contains(g_date_time_get_year(moment)) else { return nil }
      self.init(seconds: Int64(g_date_time_to_unix(moment)))
    }

    /// With the leading zeros, minutes and seconds that people leave out.
    private static func completed(_ text: String) -> String? {
      let isAsBoltWritesIt = text.utf8.count == "2026-03-14T09:30:00Z".utf8.count && text.utf8.last == "Z"
      if isAsBoltWritesIt { return text }
      func padded(_ numbers: [String]) -> [String] { numbers.map { $0.leftPadded(to: 2, with: "0") } }
      let upper = text.trimmed.uppercased().substituting(" ", "T")
      let (date, rest) = upper.cut(at: "T") ?? (upper, "")
      let clock = String(rest.prefix { !"Z+-".contains($0) })
      let days = padded(date.parts("-"))
      let times = padded(clock.parts(":"))
      guard days.count == 3, [0, 2, 3].contains(times.count) else { return nil }
      let zone = rest.dropFirst(clock.count)
      return days.joined(separator: "-") + "T" + (times + ["00", "00", "00"]).prefix(3).joined(separator: ":") + zone
    }

    /// In UTC, as files and JSON have it.
    package var text: String { formatted("%Y-%m-%dT%H:%M:%SZ", g_date_time_new_from_unix_utc) }
    /// For people.
    package var local: String { formatted("%Y-%m-%d %H:%M", g_date_time_new_from_unix_local) }
    package var localDay: String { formatted("%Y-%m-%d", g_date_time_new_from_unix_local) }
    /// For file names.
    package var compact: String { formatted("%Y%m%d-%H%M%S", g_date_time_new_from_unix_utc) }

    /// Empty for a moment past the calendar's ends.
    private func formatted(_ format: String, _ inZone: (gint64) -> OpaquePointer?) -> String {
      guard let moment = inZone(gint64(seconds)) else { return "" }
      defer { g_date_time_unref(moment) }
      guard let text = g_date_time_format(moment, format) else { return "" }
      defer { g_free(text) }
      return String(cString: text)
    }
  }
#endif

extension Timestamp {
  /// As the end of something: a date alone includes its whole day.
  package init?(endOf text: String) { self.init(text.count <= "2026-03-14".count ? text + " 23:59:59" : text) }
}

extension Timestamp {
  package func ageInWords(at now: Timestamp) -> String { age(at: now) ?? "dated \(local)" }
}
