import Foundation
import PackagePlugin

/// Compiles BoltCore and BoltTablet to WebAssembly, and gives the target the result as a Swift constant.
@main struct BuildTablet: BuildToolPlugin {
  func createBuildCommands(context: PluginContext, target: Target) throws -> [Command] {
    let root = context.package.directoryURL
    let script = root.appending(path: "Plugins/BuildTablet/build.sh")
    let sources = try ["Sources/BoltCore", "Sources/BoltTablet"].flatMap { name in
      let folder = root.appending(path: name)
      let paths = try FileManager.default.subpathsOfDirectory(atPath: folder.path)
      return paths.filter { $0.hasSuffix(".swift") }.sorted().map { folder.appending(path: $0) }
    }
    let output = context.pluginWorkDirectoryURL.appending(path: "TabletModule.swift")
    let compiler = try context.tool(named: "swiftc").url
    return [
      .buildCommand(
        displayName: "Compiling the core for the tablet", executable: URL(filePath: "/bin/sh"),
        arguments: ([script, compiler, output] + sources).map(\.path), inputFiles: [script] + sources,
        outputFiles: [output])
    ]
  }
}
