// The two things that the core takes from where it runs: Unicode's decompositions, and the local time zone.
// On the tablet the browser has them (Sources/Web/scripts/core.js), and elsewhere GLib.

#if hasFeature(Embedded)
  @_extern(wasm, module: "host", name: "utcOffset") @_extern(c) func hostUTCOffset(_ seconds: Double) -> Int32
  @_extern(wasm, module: "host", name: "decompose") @_extern(c)
  func hostDecompose(_ text: UnsafePointer<UInt8>?, _ count: Int, _ target: UnsafeMutablePointer<UInt8>?) -> Int
#else
  import CGLib
  import Synchronization

  /// Loading a zone takes longer than listing a mark, so it is done once a minute.
  private enum LocalZone {
    private static let latest = Mutex<(zone: OpaquePointer?, minute: Int)?>(nil)

    static func offset(at seconds: gint64) -> Int64 {
      latest.withLock { loaded in
        let minute = time(nil) / 60
        if loaded?.minute != minute {
          if let loaded { g_time_zone_unref(loaded.zone) }
          loaded = (g_time_zone_new_local(), minute)
        }
        let interval = g_time_zone_find_interval(loaded?.zone, G_TIME_TYPE_UNIVERSAL, seconds)
        return Int64(g_time_zone_get_offset(loaded?.zone, interval))
      }
    }
  }
#endif

extension Timestamp {
  /// In seconds: how far the local clock is ahead of UTC at this moment.
  var utcOffset: Int64 {
    #if hasFeature(Embedded)
      return Int64(hostUTCOffset(Double(seconds)))
    #else
      return LocalZone.offset(at: gint64(seconds))
    #endif
  }
}

extension String {
  /// Unicode's NFKD: accents apart from their letters, and ligatures and other variant forms spelled out.
  package var decomposed: String {
    guard utf8.contains(where: { $0.isWide }) else { return self }
    #if hasFeature(Embedded)
      let greatestExpansion = 11
      return String(
        utf8: [UInt8](unsafeUninitializedCapacity: utf8.count * greatestExpansion) { target, count in
          count = hostDecompose(Array(utf8), utf8.count, target.baseAddress)
        })
    #else
      guard let result = g_utf8_normalize(self, -1, G_NORMALIZE_NFKD) else { return self }
      defer { g_free(result) }
      return String(cString: result)
    #endif
  }
}
