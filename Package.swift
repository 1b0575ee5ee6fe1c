// swift-tools-version: 6.2
import PackageDescription

func library(_ name: String, pkgConfig: String, apt: String) -> Target {
  .systemLibrary(name: name, path: "Sources/Libraries/\(name)", pkgConfig: pkgConfig, providers: [.apt([apt])])
}

func tests(of module: String, using helpers: String...) -> Target {
  .testTarget(name: module + "Tests", dependencies: ([module, "TestSupport"] + helpers).map { .byName(name: $0) })
}

// The release binary carries the Swift runtime, so it runs where Swift is not installed.
let staticRuntime = ["-static-stdlib"]
// FoundationEssentials names these only to modules that were themselves compiled for a static runtime.
let foundationsOwnParts = ["-l_FoundationCollections", "-l_FoundationCShims"]
let onlyNeededLibraries = [
  "-Xclang-linker", "--config=\(Context.packageDirectory)/Sources/Shims/CDeferred/linker-flags",
]

let package = Package(
  name: "Bolt",
  products: [
    .library(name: "BoltKit", targets: ["BoltKit"]),
    .executable(name: "bolt", targets: ["bolt"]),
  ],
  targets: [
    .executableTarget(
      name: "bolt", dependencies: ["BoltCLI", "CDeferred"],
      swiftSettings: [.unsafeFlags(staticRuntime, .when(configuration: .release))],
      linkerSettings: [
        .unsafeFlags(onlyNeededLibraries),
        .unsafeFlags(staticRuntime + foundationsOwnParts, .when(configuration: .release)),
      ]),
    .target(name: "BoltCLI", dependencies: ["BoltKit", "BoltViewer"]),
    .target(name: "BoltViewer", dependencies: ["BoltKit", "CMicroHTTPD", "CWebAssets"], plugins: ["BuildTablet"]),
    .plugin(name: "BuildTablet", capability: .buildTool(), exclude: ["build.sh"]),
    .target(name: "BoltKit", dependencies: ["BoltReports", "BoltSync", "BoltFeeds", "CWorkerEntry"]),
    .target(name: "BoltReports", dependencies: ["BoltUpkeep", "BoltPictures"]),
    .target(name: "BoltUpkeep", dependencies: ["BoltMarks", "BoltRules", "BoltPlacing"]),
    .target(name: "BoltFeeds", dependencies: ["BoltMarks"]),
    .target(name: "BoltSync", dependencies: ["BoltMarks"]),
    .target(name: "BoltRules", dependencies: ["BoltModel"]),
    .target(name: "BoltPictures", dependencies: ["BoltSurvey"]),
    .target(name: "BoltMarks", dependencies: ["BoltSurvey"]),
    .target(name: "BoltSurvey", dependencies: ["BoltJobs", "BoltStore", "BoltTables", "BoltIndex"]),
    .target(name: "BoltJobs", dependencies: ["BoltReading", "BoltRenderer", "CWorkerEntry"]),
    .target(name: "BoltReading", dependencies: ["BoltParser"]),
    .target(name: "BoltStore", dependencies: ["BoltSystem", "CSQLite"]),
    .target(name: "BoltTables", dependencies: ["BoltJobs"]),
    .target(name: "BoltPlacing", dependencies: ["BoltIndex"]),
    .target(name: "BoltIndex", dependencies: ["BoltModel"]),
    .target(name: "BoltRenderer", dependencies: ["BoltSystem", "CPoppler", "CCairo", "CISAL"]),
    .target(name: "BoltParser", dependencies: ["BoltSystem", "CPageWalker", "CQPDF", "CISAL", "CFreeType"]),
    .target(name: "BoltSystem", dependencies: ["BoltModel", "CLinux", "CGLib", "CJSON", "CNettle"]),
    .target(name: "BoltModel", dependencies: ["BoltCore"]),
    .target(name: "BoltCore", dependencies: ["CGLib"]),

    .executableTarget(name: "bolt-samples", dependencies: ["BoltSamples", "BoltParser"]),
    .target(name: "BoltSamples", dependencies: ["BoltSystem"]),

    tests(of: "BoltCore"),
    tests(of: "BoltModel"),
    tests(of: "BoltSystem"),
    tests(of: "BoltTables"),
    tests(of: "BoltStore"),
    tests(of: "BoltMarks"),
    tests(of: "BoltSurvey"),
    tests(of: "BoltViewer"),
    tests(of: "BoltCLI"),
    tests(of: "BoltIndex"),
    tests(of: "BoltPlacing"),
    tests(of: "BoltRules"),
    tests(of: "BoltPictures"),
    tests(of: "BoltSync"),
    tests(of: "BoltFeeds"),
    tests(of: "BoltUpkeep"),
    tests(of: "BoltReports"),
    tests(of: "BoltReading"),
    tests(of: "BoltParser", using: "BoltSamples"),
    tests(of: "BoltRenderer", using: "BoltSamples"),
    .testTarget(name: "EndToEndTests", dependencies: ["BoltCLI", "BoltSamples", "TestSupport"], exclude: ["Formats"]),
    .target(name: "TestSupport", dependencies: ["BoltCore"], path: "Tests/TestSupport"),

    .target(name: "CWebAssets", path: "Sources/Web", exclude: ["index.html", "scripts", "styles", "worker"]),
    .target(name: "CLinux", path: "Sources/Shims/CLinux"),
    .target(
      name: "CDeferred", dependencies: ["CPoppler", "CQPDF"], path: "Sources/Shims/CDeferred", exclude: ["linker-flags"]
    ),
    .target(name: "CWorkerEntry", path: "Sources/Shims/CWorkerEntry"),
    .target(
      name: "CPageWalker", dependencies: ["CPoppler"], path: "Sources/Shims/CPageWalker",
      linkerSettings: [.linkedLibrary("poppler")]),

    library("CPoppler", pkgConfig: "poppler-glib", apt: "libpoppler-glib-dev"),
    library("CCairo", pkgConfig: "cairo", apt: "libcairo2-dev"),
    library("CFreeType", pkgConfig: "freetype2", apt: "libfreetype-dev"),
    library("CGLib", pkgConfig: "glib-2.0", apt: "libglib2.0-dev"),
    library("CJSON", pkgConfig: "json-c", apt: "libjson-c-dev"),
    library("CQPDF", pkgConfig: "libqpdf", apt: "libqpdf-dev"),
    library("CISAL", pkgConfig: "libisal", apt: "libisal-dev"),
    library("CSQLite", pkgConfig: "sqlite3", apt: "libsqlite3-dev"),
    library("CMicroHTTPD", pkgConfig: "libmicrohttpd", apt: "libmicrohttpd-dev"),
    library("CNettle", pkgConfig: "nettle", apt: "nettle-dev"),
  ],
  cxxLanguageStandard: .cxx2b
)

// It links only with libFuzzer, so it exists only for `make fuzz`.
if Context.environment["BOLT_FUZZ"] != nil {
  package.targets.append(.executableTarget(name: "bolt-fuzz", dependencies: ["BoltKit"], path: "Tests/Fuzz"))
}

// `swift test` builds every target, whatever its filter. `make quick MODULE=BoltCore` leaves out all that is above one.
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
