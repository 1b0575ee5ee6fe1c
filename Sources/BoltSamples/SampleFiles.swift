/// The contents of SamplePDFs by path, but for Maps, which `bolt make` makes from the tables.
package func sampleFiles() -> [String: [UInt8]] {
  let book = SampleBook()
  var files = book.tables.mapValues { Array($0.utf8) }
  files["Atlas/bolt.ini"] = Array("[binder]\nversion = 1\ntitle = Heron Lake\n".utf8)
  for sheet in book.sheetNames { files["Atlas/\(sheet).pdf"] = PDFDraft(book.page(sheet)).bytes }
  for (sheet, bytes) in brokenSheets() { files["Broken/\(sheet).pdf"] = bytes }
  for (name, bytes) in SampleExport().files { files["Export/\(name)"] = bytes }
  return files
}

/// A small book in which two links lead astray, B2 is cut short and B3 is missing.
private func brokenSheets() -> [String: [UInt8]] {
  var book = SampleBook()
  book.rows = ["A", "B"]
  book.columns = 3
  book.gaps = []
  book.hasPlates = false

  let wrongTargets = ["A2": "A3.pdf", "B1": "/C/Users/gis/Maps/B1.pdf"]
  var overview = book.page("grid")
  overview.annotations = zip(book.cells, overview.annotations).map { cell, link in
    guard let target = wrongTargets[cell.name] else { return link }
    return link.replacing("(\(cell.name).pdf)", with: "(\(target))")
  }

  var sheets = ["grid": PDFDraft(overview).bytes]
  for sheet in ["A1", "A2", "A3", "B1"] { sheets[sheet] = PDFDraft(book.page(sheet)).bytes }
  let bytesThatArrived = 9000
  sheets["B2"] = Array(PDFDraft(book.page("B2")).bytes.prefix(bytesThatArrived))
  return sheets
}
