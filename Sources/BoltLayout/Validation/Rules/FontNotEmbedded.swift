import BoltBase

extension Rule {
  static let fontNotEmbedded = Rule(
    name: "font-not-embedded", severity: .warning, summary: "A font other than the standard 14 is not embedded"
  ) { binder in
    binder.countedSheets.compactMap { sheet in
      let fonts = sheet.info.pages.flatMap(\.missingFonts).distinct
      guard let page = sheet.info.pages.firstIndex(where: { !$0.missingFonts.isEmpty }) else { return nil }
      return Finding(
        "\(fonts.listed()) \(fonts.count == 1 ? "is" : "are") not embedded, so a tablet will draw other shapes",
        fix: "Export it with its fonts embedded."
      ).on(sheet, page: page + 1)
    }
  }
}
