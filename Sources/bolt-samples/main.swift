import BoltBase
import BoltPDF
import BoltSamples
import BoltSystem
import Glibc

// Writes SamplePDFs, or with a count a large binder, raw export or town for benchmarks.

func writeSamples(to folder: String) throws {
  for (path, bytes) in sampleFiles() { try Files.write(bytes, to: folder / path) }
}

func writeBenchmarkBinder(sheets: Int, to destination: String) throws {
  let book = SampleBook(sheets: sheets)
  try Files.createFolder(destination) { folder in
    for sheet in book.sheetNames {
      let path = folder / (sheet + ".pdf")
      try Files.write(PDFDraft(book.page(sheet)).bytes, to: path, durably: false)
      // Compressed, as a GIS would leave it.
      try Files.write(PDFDocument(path: path).bytes(), to: path, durably: false)
    }
  }
}

let possibleSheetCounts = 1...20_000
let words = Array(CommandLine.arguments.dropFirst())
do {
  if words.count == 1, !words[0].hasPrefix("-") {
    try writeSamples(to: words[0])
  } else if words.count == 2, let count = Int(words[1]), possibleSheetCounts.contains(count) {
    try writeBenchmarkBinder(sheets: count, to: words[0])
  } else if words.count == 3, words[2] == "tables", let count = Int(words[1]), possibleSheetCounts.contains(count) {
    for (name, text) in SampleBook(sheets: count).tables {
      try Files.write(Array(text.utf8), to: words[0] / name, durably: false)
    }
  } else if words.count == 3, words[2] == "export", let count = Int(words[1]), possibleSheetCounts.contains(count) {
    for (name, bytes) in SampleExport(maps: count).files { try Files.write(bytes, to: words[0] / name, durably: false) }
  } else {
    throw BoltError("usage", "bolt-samples FOLDER [SHEETS [export|tables]]")
  }
} catch {
  try? Descriptor.errors.write(Array("\(error)\n".utf8))
  exit(2)
}
