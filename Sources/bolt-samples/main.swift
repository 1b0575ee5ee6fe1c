import BoltCore
import BoltParser
import BoltSamples
import BoltSystem
import Glibc

// Writes SamplePDFs, or with a count a large binder for benchmarks.
let words = Array(CommandLine.arguments.dropFirst())
do {
  if words.count == 1, !words[0].hasPrefix("-") {
    for (path, bytes) in sampleFiles() { try Files.write(bytes, to: words[0] / path) }
  } else if words.count == 2, let count = Int(words[1]), (1...20_000).contains(count) {
    let book = SampleBook(sheets: count)
    try Files.createFolder(words[0]) { folder in
      for sheet in book.sheetNames {
        let path = folder / (sheet + ".pdf")
        try Files.write(PDFDraft(book.page(sheet)).bytes, to: path, durably: false)
        // Compressed, as a GIS would leave it.
        try Files.write(PDFDocument(path: path).bytes(), to: path, durably: false)
      }
    }
  } else {
    throw BoltError("usage", "bolt-samples FOLDER [SHEETS]")
  }
} catch {
  try? Descriptor.errors.write(Array("\(error)\n".utf8))
  exit(2)
}
