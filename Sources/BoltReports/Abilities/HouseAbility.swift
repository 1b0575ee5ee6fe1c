import BoltBase
import BoltLayout
import BoltStore

extension Abilities {
  func houses() throws -> Ability {
    let proof = try edition.houseProof()
    let points = groundCount > 0 ? try edition.counts().points : 0
    let isAble = !proof.houses.isEmpty || points > 0
    return Ability(
      name: "houses", title: "Find houses by number and street", isAble: isAble,
      evidence: Self.evidence(in: proof)
        + (points > 0 ? " \(points.counted("address point")) can confirm houses." : ""),
      nextStep: isAble ? nil : stepToHouses(after: proof))
  }

  private static func evidence(in proof: HouseProof) -> String {
    guard proof.evidence.numberCount > 0 else { return "The maps print no numbers." }
    let numbers = "\(proof.evidence.numberCount.counted("number")) on the maps"
    if let setting = proof.setting { return "bolt.ini says that the \(numbers) are \(setting ? "" : "not ")houses." }
    guard !proof.houses.isEmpty else {
      return "The \(numbers) are not shown to be houses. \(order(of: proof.evidence))"
    }
    if proof.houses.allSatisfy(\.isDeclared) {
      return "Bolt made the maps, which say of \(proof.houses.numberCount.counted("number")) whose street each is."
    }
    let reason = proof.restsOnPoints ? "The address points agree with them." : order(of: proof.houses)
    return "\(proof.houses.numberCount) of the \(numbers) are taken for houses. \(reason)"
  }

  private static func order(of styles: [HouseEvidence]) -> String {
    let good = styles.map { $0.inOrder + $0.inStep }.reduce(0, +)
    let tested = good + styles.map(\.outOfOrder).reduce(0, +)
    guard tested > 0 else { return "None has a neighbor along a named street." }
    return "Of the \(tested) that have neighbors along a named street, \(good) run in order."
  }

  private func stepToHouses(after proof: HouseProof) -> String {
    if let problem = edition.addressProblem { return problem.description }
    if groundCount == 0, edition.settings.addresses != nil { return "Put the maps on the ground: bolt place \(binder)" }
    let areOnlyTooFew = proof.evidence.contains {
      $0.outOfOrder < $0.inOrder + $0.inStep && $0.count * 2 > proof.evidence.numberCount
    }
    return proof.setting == nil && areOnlyTooFew
      ? "If those are house numbers, set house_numbers = yes under [binder] in bolt.ini."
      : "Name the department's address points as file under [addresses] in bolt.ini."
  }
}

extension [HouseEvidence] {
  fileprivate var numberCount: Int { map(\.count).reduce(0, +) }
}
