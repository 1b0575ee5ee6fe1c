/// One thing that can be wrong with a binder. Each rule is a pure function, in a file of its own.
package struct Rule: Sendable {
  package let name: String
  package let severity: Severity
  package let summary: String
  let check: @Sendable (Inspection) -> [Finding]

}
