import BoltSystem
import CTesseract
import Glibc

/// Tesseract, set up to read single lines.
package final class Tesseract {
  struct Line {
    var text = ""
    /// From 0 to 1: of its least sure character, and of its words on average.
    var least = 0.0, mean = 0.0
  }

  let language: String
  private let engine: OpaquePointer?

  /// `language` is as Tesseract names it: eng, or deu+fra.
  init(language: String) throws {
    self.language = language
    engine = TessBaseAPICreate()
    TessBaseAPISetVariable(engine, "debug_file", "/dev/null")
    // It goes on without a language that is missing beside one that is there.
    let missing = TessBaseAPIInit2(engine, nil, language, OEM_LSTM_ONLY) == 0 ? missingLanguages : language.parts("+")
    guard missing.isEmpty else {
      let packages = missing.map { "tesseract-ocr-" + $0.lowercased().substituting("_", "-") }
      throw FileError(
        "Tesseract has no data for the language \(missing.listed())",
        "Install Debian's \(packages.listed()), or correct language under [binder] in bolt.ini.", isPassing: true)
    }
    TessBaseAPISetPageSegMode(engine, PSM_SINGLE_LINE)
    TessBaseAPISetVariable(engine, "tessedit_do_invert", "0")
  }

  deinit { TessBaseAPIDelete(engine) }

  private var missingLanguages: [String] {
    guard let list = TessBaseAPIGetLoadedLanguagesAsVector(engine) else { return [] }
    defer { TessDeleteTextArray(list) }
    let loaded = (0...).lazy.map { list[$0] }.prefix { $0 != nil }.compactMap { $0.map { String(cString: $0) } }
    return language.parts("+").filter { !loaded.contains($0) }
  }

  func read(_ lineImage: LineImage) -> Line {
    TessBaseAPISetImage(
      engine, lineImage.grays, CInt(lineImage.width), CInt(lineImage.height), 1, CInt(lineImage.width))
    TessBaseAPISetSourceResolution(engine, 300)
    guard TessBaseAPIRecognize(engine, nil) == 0, let symbols = TessBaseAPIGetIterator(engine) else { return Line() }
    defer { TessResultIteratorDelete(symbols) }
    var least = 100.0
    repeat {
      least = min(least, Double(TessResultIteratorConfidence(symbols, RIL_SYMBOL)))
    } while TessResultIteratorNext(symbols, RIL_SYMBOL) != 0
    guard let text = TessBaseAPIGetUTF8Text(engine) else { return Line() }
    defer { TessDeleteText(text) }
    let plain = String(cString: text).substituting("—", "-").substituting("–", "-").substituting("’", "'")
    return Line(
      text: plain.words.joined(separator: " "), least: least / 100,
      mean: Double(TessBaseAPIMeanTextConf(engine)) / 100)
  }
}
