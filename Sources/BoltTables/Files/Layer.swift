import BoltBase

/// One layer or worksheet of a file that GDAL reads.
struct Layer: Equatable {
  /// As GDAL opens it.
  var source = ""
  var name = ""
  /// As ogrinfo names it; nil for a plain table.
  var geometry: String?
  var namesItsSystem = false
  var featureCount: Int?
  /// The column that GDAL turns into each feature's id, and leaves out of the others.
  var idColumn: String?

  /// A layer named so lies beside the one that is wanted, as wHydrantValve does beside wHydrant.
  private static let sideWords = [
    "valve", "lateral", "insp", "test", "anno", "attach", "range", "line", "maint", "abandon", "retire", "propos",
    "dictionary", "readme", "field", "metadata", "rail", "alias", "hydro", "trail",
  ]

  /// From what ogrinfo says.
  static func all(in summary: String, of source: String) -> [Layer] {
    var layers: [Layer] = []
    var lineBefore = ""
    for line in summary.lines {
      defer { lineBefore = line }
      func value(_ start: String) -> String? { line.hasPrefix(start) ? String(line.dropFirst(start.count)) : nil }
      if let name = value("Layer name: ") { layers.append(Layer(source: source, name: name)) }
      guard let last = layers.indices.last else { continue }
      if let shape = value("Geometry: ") { layers[last].geometry = shape == "None" ? nil : shape }
      if let count = value("Feature Count: ") { layers[last].featureCount = Int(count).flatMap { $0 < 0 ? nil : $0 } }
      if let column = value("FID Column = ") { layers[last].idColumn = column }
      if lineBefore == "Layer SRS WKT:" { layers[last].namesItsSystem = line != "(unknown)" && !line.has("Undefined") }
    }
    return layers
  }

  fileprivate func hasGeometry(of subject: TableSubject) -> Bool {
    guard let geometry else { return false }
    switch subject.geometry {
    case .any: return true
    case .points: return ["Unknown", "Point"].contains(where: geometry.has)
    case .lines: return ["Unknown", "Line", "Curve"].contains(where: geometry.has)
    case .areas: return ["Unknown", "Polygon", "Surface"].contains(where: geometry.has)
    }
  }

  fileprivate func isNamed(for subject: TableSubject) -> Bool { subject.layerWords.contains(where: name.squashed.has) }

  /// The "line" of a centerline is what was asked for.
  fileprivate func liesBeside(_ subject: TableSubject) -> Bool {
    let words = ColumnName(name).words
    // SiteStructure holds no "test".
    let found = Self.sideWords.filter { side in
      side.count > 4 ? name.squashed.has(side) : words.contains { $0.hasPrefix(side) }
    }
    return found.contains { side in !subject.layerWords.contains { $0.has(side) } }
  }
}

extension [Layer] {
  /// The one that the user named, or else the only one whose rows, geometry and name fit the subject.
  func choice(for file: TableFile) throws -> Layer {
    let remedy = "Give --layer \(map(\.name).distinct.listed(or: true, most: 20))."
    if let wanted = file.options.layer {
      let found = filter { $0.name == wanted }.nonEmpty ?? filter { $0.name.squashed == wanted.squashed }
      guard let layer = found.first(where: { $0.geometry != nil }) ?? found.first else {
        throw BoltError(file.path, "it has no layer \"\(wanted)\"", remedy)
      }
      return layer
    }
    guard count != 1 else { return self[0] }
    guard !isEmpty else { throw BoltError(file.path, "it holds no table", "Export it again.") }
    let subject = file.subject
    let filled = filter { $0.featureCount != 0 && !$0.liesBeside(subject) }
    let named = filled.filter { $0.isNamed(for: subject) }
    // Any points could pass for hydrants, so a layer that is not named for its subject must be the only one of its sort.
    let shaped = filter { $0.featureCount != 0 && $0.hasGeometry(of: subject) }
    let alone =
      shaped.isEmpty ? filled.filter { $0.geometry == nil } : shaped.count == 1 ? filled.filter(shaped.contains) : []
    let fitting = named.filter { $0.hasGeometry(of: subject) }.nonEmpty ?? named.nonEmpty ?? alone
    guard fitting.count == 1 else {
      throw BoltError(file.path, "it has \(count) layers, and none is clearly the one", remedy)
    }
    return fitting[0]
  }

  /// A KML file's folders are parts of one list. GDAL lists one that only holds others just before them.
  var folders: [(layer: Layer, path: String)] {
    var parent = ""
    return compactMap { layer in
      guard layer.featureCount == 0 else { return (layer, (parent + " " + layer.name).trimmed) }
      parent = layer.name
      return nil
    }
  }
}
