import BoltBase
import Glibc

/// Runs a system call again when a signal interrupts it.
func retrying<Result: SignedInteger>(_ call: () -> Result) -> Result {
  while true {
    let result = call()
    if result != -1 || errno != EINTR { return result }
  }
}

extension BoltError {
  /// The failure of a system call, in plain words.
  package static func system(_ path: String, _ attempt: String, code: Int32 = errno) -> BoltError {
    let remedy =
      switch code {
      case ENOENT, ENOTDIR: "Check the name."
      case EACCES, EPERM, EROFS: "Check its permissions, or choose another place."
      case ENOSPC, EDQUOT, EFBIG: "Free some space and run this again."
      case EISDIR: "Name a file instead."
      default: ""
      }
    return BoltError(path, "cannot \(attempt): \(String(cString: strerror(code)).lowercased())", remedy)
  }
}
