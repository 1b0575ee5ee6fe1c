// What the core answers for the field jobs. Times are in milliseconds.

interface JobQuestions {
  setPositions: { question: unknown[]; answer: true };
  /** Null until the index is open, or for a mark that is gone. */
  destination: { question: string; answer: Answer | null };
  sourceChange: { question: string; answer: string | null };
  searchGuides: { question: string; answer: Hit[] | null };
  phoneNumbers: { question: null; answer: { name: string; written: string; dialed: string }[] };
  bearing: { question: OnStage & PointOnPage & { step: { x: number; y: number } }; answer: number };

  list: { question: ListQuery; answer: { rows: ListRow[]; count: number; origin: string | null } };
  listAsCSV: { question: ListQuery; answer: string };
  listAsGeoJSON: { question: ListQuery; answer: object };
  listAsPins: { question: ListQuery & OnStage; answer: Pin[] };
  nearest: {
    question: { kind: string; middle: PointOnPage | null };
    answer: { id: string; isByRoad: boolean; origin: string; way: string } | null;
  };
  /** Null without the device's position. */
  wayTo: { question: string; answer: { bearing: number; words: string } | null };
  levels: { question: string; answer: Level[] };
  crossings: { question: null; answer: NewsItem[] };
  news: { question: { vehicle: string | null; followed: string | null }; answer: NewsItem[] };

  incident: {
    question: string;
    answer: { isOpen: boolean; tools: string[]; suggestions: Suggestion[]; runs: Run[] } | null;
  };
  vehicle: {
    question: string;
    answer: {
      readiness: string;
      locationText: string;
      openRuns: string[];
      messages: { text: string; state: string; isAnswered: boolean }[];
    } | null;
  };
  report: { question: string; answer: string | null };
  totals: { question: string; answer: Totals[] };
  totalsAsCSV: { question: string; answer: string };
  assign: { question: { vehicle: string; incident: string }; answer: Order[] };
  release: { question: string; answer: Order[] };
  closeIncident: { question: string; answer: Order[] };
  message: { question: { vehicle: string; text: string }; answer: Order[] };
  acknowledge: { question: string; answer: Order[] };

  surveySigns: { question: null; answer: SurveySymbol[] };
  survey: {
    question: OnStage & { id: string; moment: number | null; round: number | null };
    answer: SurveyState | null;
  };
  makeSurvey: {
    question: { name: string; legend: { sign: string; name: string }[] };
    answer: { orders: Order[]; refusal: string | null };
  };
  observe: { question: { id: string; symbol: SurveySymbol; place: Place; heading: number | null }; answer: Order[] };
  startRound: { question: { id: string; round: number }; answer: Order[] };
}

/** Without a `mark`, it makes one. */
type Order = Partial<ChangeValues>;

interface ListQuery {
  kind: string;
  text: string;
  filter: string;
  order: string;
  most: number;
  /** Distances are from here if there is neither a position nor a call. */
  middle: PointOnPage | null;
}
interface ListRow {
  mark: Mark;
  state: string | null;
  way: string | null;
}

/** Each point is a time and a value. */
interface Level {
  name: string;
  unit: string | null;
  past: Point[];
  forecast: Point[];
  bands: { from: number; name: string; color: string | null }[];
  outlook: string | null;
}

interface NewsItem {
  spoken: string | null;
  topic: "message" | "call" | "alert" | "level";
  mark: string;
  heading: string;
  text: string;
  key: string;
  incident: string | null;
}
interface Feed {
  name: string;
  kind: string | null;
  last_good: string | null;
  problem: string | null;
  warnings: string[];
}

interface Suggestion {
  vehicle: Mark;
  way: string;
  doubt: string | null;
}
interface Totals {
  name: string;
  runCount: number;
  words: string;
  gaps: string | null;
}
interface Run {
  id: string;
  vehicle: string | null;
  isOpen: boolean;
  totals: Totals;
}

interface SurveySymbol {
  sign: string;
  name: string;
  badge: Badge;
}
/** `entries` and `times` are the whole round's, oldest first. The rest is as at the moment that was asked for. */
interface SurveyState {
  name: string;
  round: number;
  legend: SurveySymbol[];
  counts: { symbol: SurveySymbol; count: number }[];
  pins: Pin[];
  entries: string[];
  times: number[];
}
