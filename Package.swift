// swift-tools-version: 6.2
import PackageDescription

func library(_ name: String, pkgConfig: String, apt: String) -> Target {
  .systemLibrary(name: name, path: "Sources/Libraries/\(name)", pkgConfig: pkgConfig, providers: [.apt([apt])])
}

func module(_ name: String, on dependencies: String...) -> Target {
  .target(name: name, dependencies: dependencies.map { .byName(name: $0) })
}

func tests(of module: String, using helpers: String...) -> Target {
  .testTarget(name: module + "Tests", dependencies: ([module, "TestSupport"] + helpers).map { .byName(name: $0) })
}

/// A release binary carries the Swift runtime, so it runs where Swift is not installed.
func program(_ name: String, on module: String) -> Target {
  let staticRuntime = ["-static-stdlib"]
  // FoundationEssentials names these only to modules that were themselves compiled for a static runtime.
  let foundationsOwnParts = ["-l_FoundationCollections", "-l_FoundationCShims"]
  return .executableTarget(
    name: name, dependencies: [.byName(name: module)],
    swiftSettings: [.unsafeFlags(staticRuntime, .when(configuration: .release))],
    linkerSettings: [.unsafeFlags(staticRuntime + foundationsOwnParts, .when(configuration: .release))])
}

let package = Package(
  name: "Bolt",
  products: [
    // With BoltPDF, a program is its own worker.
    .library(name: "BoltKit", targets: ["BoltKit", "BoltPDF"]),
    .executable(name: "bolt", targets: ["bolt"]),
    .executable(name: "bolt-worker", targets: ["bolt-worker"]),
  ],
  targets: [
    program("bolt", on: "BoltCLI"),
    program("bolt-worker", on: "BoltPDF"),

    // Each may import those below it. Spec/Architecture.md says what they are for.
    module("BoltCLI", on: "BoltServer"),
    .target(
      name: "BoltServer", dependencies: ["BoltKit", "CMicroHTTPD", "CExpat", "CHogweed", "CQREncode"],
      plugins: ["BuildViewer"]),
    module("BoltKit", on: "BoltReports", "BoltSync"),
    module("BoltSync", on: "BoltStore"),
    module("BoltReports", on: "BoltAuthoring"),
    module("BoltAuthoring", on: "BoltStore"),
    module("BoltStore", on: "BoltTables", "BoltViewModel", "CSQLite"),
    module("BoltTables", on: "BoltLayout"),
    module("BoltLayout", on: "BoltJobs", "BoltSearch"),
    module("BoltPDF", on: "BoltCartography", "CPageWalker", "CQPDF", "CFreeType", "CTesseract", "CLeptonica", "CPROJ"),
    module("BoltCartography", on: "BoltJobs", "CPango", "CGEOS"),
    module("BoltJobs", on: "BoltGraphics", "BoltPlaces", "CWorkerEntry"),
    module("BoltGraphics", on: "BoltSystem", "CCairo", "CISAL"),
    module("BoltSystem", on: "BoltBase", "CLinux", "CJSON", "CNettle"),

    // These do no I/O, and Plugins/BuildViewer also compiles them to WebAssembly.
    .target(name: "BoltViewModel", dependencies: ["BoltSearch"], exclude: ["Browser"]),
    module("BoltSearch", on: "BoltMarks"),
    module("BoltMarks", on: "BoltRouting"),
    module("BoltRouting", on: "BoltPlaces"),
    module("BoltPlaces", on: "BoltBase"),
    module("BoltBase", on: "CStandard", "CGLib"),

    .plugin(name: "BuildViewer", capability: .buildTool(), exclude: ["bundle.sh", "core.sh"]),
    .executableTarget(name: "bolt-samples", dependencies: ["BoltSamples", "BoltPDF"]),
    module("BoltSamples", on: "BoltLayout"),

    tests(of: "BoltCLI"),
    tests(of: "BoltServer"),
    tests(of: "BoltSync"),
    tests(of: "BoltReports"),
    tests(of: "BoltAuthoring"),
    tests(of: "BoltStore"),
    tests(of: "BoltTables"),
    tests(of: "BoltLayout", using: "BoltStore"),
    tests(of: "BoltPDF", using: "BoltSamples"),
    tests(of: "BoltCartography"),
    tests(of: "BoltGraphics"),
    tests(of: "BoltSystem"),
    tests(of: "BoltViewModel"),
    tests(of: "BoltSearch"),
    tests(of: "BoltMarks"),
    tests(of: "BoltRouting"),
    tests(of: "BoltPlaces"),
    tests(of: "BoltBase", using: "BoltJobs"),
    .testTarget(
      name: "EndToEndTests", dependencies: ["BoltCLI", "BoltPDF", "BoltSamples", "TestSupport"], exclude: ["Formats"]),
    .target(name: "TestSupport", dependencies: ["BoltViewModel"], path: "Tests/TestSupport"),

    .target(name: "CLinux", path: "Sources/Shims/CLinux"),
    .target(name: "CWorkerEntry", path: "Sources/Shims/CWorkerEntry"),
    .target(
      name: "CPageWalker", dependencies: ["CPoppler"], path: "Sources/Shims/CPageWalker",
      linkerSettings: [.linkedLibrary("poppler")]),

    .systemLibrary(name: "CStandard", path: "Sources/Libraries/CStandard"),
    library("CCairo", pkgConfig: "cairo", apt: "libcairo2-dev"),
    library("CExpat", pkgConfig: "expat", apt: "libexpat1-dev"),
    library("CFreeType", pkgConfig: "freetype2", apt: "libfreetype-dev"),
    library("CGEOS", pkgConfig: "geos", apt: "libgeos-dev"),
    library("CGLib", pkgConfig: "glib-2.0", apt: "libglib2.0-dev"),
    library("CHogweed", pkgConfig: "hogweed", apt: "nettle-dev"),
    library("CISAL", pkgConfig: "libisal", apt: "libisal-dev"),
    library("CJSON", pkgConfig: "json-c", apt: "libjson-c-dev"),
    library("CLeptonica", pkgConfig: "lept", apt: "libleptonica-dev"),
    library("CMicroHTTPD", pkgConfig: "libmicrohttpd", apt: "libmicrohttpd-dev"),
    library("CNettle", pkgConfig: "nettle", apt: "nettle-dev"),
    library("CPango", pkgConfig: "pangocairo", apt: "libpango1.0-dev"),
    library("CPoppler", pkgConfig: "poppler-glib", apt: "libpoppler-glib-dev"),
    library("CPROJ", pkgConfig: "proj", apt: "libproj-dev"),
    library("CQPDF", pkgConfig: "libqpdf", apt: "libqpdf-dev"),
    library("CQREncode", pkgConfig: "libqrencode", apt: "libqrencode-dev"),
    library("CSQLite", pkgConfig: "sqlite3", apt: "libsqlite3-dev"),
    library("CTesseract", pkgConfig: "tesseract", apt: "libtesseract-dev"),
  ],
  cxxLanguageStandard: .cxx2b
)

// It links only with libFuzzer, so it exists only for `make fuzz`.
if Context.environment["BOLT_FUZZ"] != nil {
  package.targets.append(
    .executableTarget(name: "bolt-fuzz", dependencies: ["BoltServer", "BoltPDF"], path: "Tests/Fuzz"))
}

// `swift test` builds every target, whatever its filter. `make quick MODULE=BoltSearch` leaves out all that is above one.
if let module = Context.environment["BOLT_MODULE"] {
  var needed: Set = [module + "Tests"]
  var waiting = Array(needed)
  while let name = waiting.popLast() {
    guard let target = package.targets.first(where: { $0.name == name }) else { continue }
    for case .plugin(let plugin, _) in target.plugins ?? [] { needed.insert(plugin) }
    for dependency in target.dependencies {
      guard case .byNameItem(let other, _) = dependency, needed.insert(other).inserted else { continue }
      waiting.append(other)
    }
  }
  package.targets.removeAll { !needed.contains($0.name) }
  package.products = []
}
