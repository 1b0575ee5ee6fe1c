import BoltSync

extension Command {
  static let login = Command(
    name: "login", arguments: "", summary: "Connect this device to Dropbox",
    details: "Rclone does the signing in and keeps the token, as its remote named dropbox. Bolt stores no secret.",
    examples: ["bolt login", "bolt login --no-browser"],
    options: [Option("no-browser", nil, "Sign in on another computer, and paste the result here")]
  ) { call in
    guard call.words.isEmpty else { throw call.misuse("it takes no arguments") }
    if call.has("no-browser") {
      Console.warn(
        "When rclone offers auto config or a web browser, answer n. It then says what to run on a computer that has one."
      )
    }
    try Rclone.login(usingBrowser: !call.has("no-browser"))
    Console.print("Connected. `bolt publish` and `bolt sync` use \(Rclone.customaryLocation) unless told otherwise.")
    return .success
  }

  static let logout = Command(
    name: "logout", arguments: "", summary: "Disconnect this device from Dropbox",
    details: "The binder on this device stays as it is.", examples: ["bolt logout"]
  ) { call in
    guard call.words.isEmpty else { throw call.misuse("it takes no arguments") }
    Console.print(
      try Rclone.logout()
        ? "Disconnected. To revoke the token too, remove rclone under Connected apps in Dropbox's settings."
        : "This device was not connected.")
    return .success
  }
}
