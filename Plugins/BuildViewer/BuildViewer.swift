import Foundation
import PackagePlugin

/// Compiles the core to WebAssembly and bundles the browser's code, and gives the target both as Swift constants.
@main struct BuildViewer: BuildToolPlugin {
  /// Each imports only those before it.
  private let core = ["BoltBase", "BoltPlaces", "BoltRouting", "BoltMarks", "BoltSearch", "BoltViewModel"]

  func createBuildCommands(context: PluginContext, target: Target) throws -> [Command] {
    let root = context.package.directoryURL
    func command(_ name: String, script: String, reading folders: [String], with arguments: [String]) throws -> Command
    {
      let script = root.appending(path: "Plugins/BuildViewer/" + script)
      let output = context.pluginWorkDirectoryURL.appending(path: name + ".swift")
      let inputs = try folders.map { root.appending(path: "Sources/" + $0) }.flatMap { folder in
        try FileManager.default.subpathsOfDirectory(atPath: folder.path).map { folder.appending(path: $0) }
      }
      return .buildCommand(
        displayName: "Building \(name)", executable: URL(filePath: "/bin/sh"),
        arguments: [script.path, root.appending(path: "Sources").path, output.path] + arguments,
        inputFiles: [script] + inputs.filter { !$0.pathExtension.isEmpty }, outputFiles: [output])
    }
    let compiler = try context.tool(named: "swiftc").url.path
    return [
      try command("WebCore", script: "core.sh", reading: core, with: [compiler] + core),
      try command("WebFiles", script: "bundle.sh", reading: ["Web"], with: []),
    ]
  }
}
