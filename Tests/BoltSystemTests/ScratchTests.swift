import BoltBase
import Glibc
import Testing

@testable import BoltSystem

struct ScratchTests {
  @Test func workIsOrphanedAsSoonAsItsProcessEnds() throws {
    let child = try ChildProcess("sleep", ["600"])
    let owner = "\(Scratch.owner.parts("-")[0])-\(child.id)"
    #expect(!Scratch.isOrphan(owner))
    kill(child.id, SIGKILL)
    // This waits for its end, and leaves it a zombie.
    var ending = siginfo_t()
    #expect(waitid(P_PID, id_t(child.id), &ending, WEXITED | WNOWAIT) == 0)
    #expect(Scratch.isOrphan(owner))
    child.stop()
    #expect(Scratch.isOrphan(owner))
  }
}
