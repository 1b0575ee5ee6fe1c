import BoltKit
import BoltStore

extension Binder {
  package var feeder: Feeder { Feeder(recorder, survey: survey) }
  package var dispatch: Dispatch { Dispatch(recorder, log: MarkLog(survey)) }
}
