// What the core answers for the field jobs. Times are in milliseconds.

interface JobQuestions {
  setPositions: { question: unknown[]; answer: true };
  /** Null until the index is open, or for a mark that is gone. */
  destination: { question: string; answer: Answer | null };
  sourceChange: { question: string; answer: string | null };
  searchGuides: { question: string; answer: Hit[] | null };
  phoneNumbers: { question: null; answer: PhoneNumber[] };
  contacts: { question: { mark: string }; answer: PhoneNumber[] };
  floors: { question: null; answer: string[] };
  /** Without a page, up is north. */
  bearing: { question: OnStage & Partial<PointOnPage> & { step: { x: number; y: number } }; answer: number };

  list: { question: ListQuery; answer: { rows: ListRow[]; count: number; origin: string | null } };
  listAsCSV: { question: ListQuery; answer: string };
  listAsGeoJSON: { question: ListQuery; answer: object };
  listAsPins: { question: ListQuery & OnStage; answer: Pin[] };
  nearest: {
    question: { kind: string; floor: string; middle: PointOnPage | null };
    answer: { id: string; isByRoad: boolean; origin: string; way: string; floor: string | null } | null;
  };
  /** Null without the device's position. */
  wayTo: { question: string; answer: { bearing: number; words: string } | null };
  levels: { question: string; answer: Level[] };
  crossings: { question: null; answer: NewsItem[] };
  news: { question: { vehicle: string | null; followed: string | null; watched: string[] }; answer: NewsItem[] };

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
      equipment: Mark[];
      messages: { text: string; state: string; isAnswered: boolean }[];
    } | null;
  };
  totals: { question: string; answer: Totals[] };
  totalsAsCSV: { question: string; answer: string };
  assign: { question: { vehicle: string; incident: string }; answer: Order[] };
  release: { question: string; answer: Order[] };
  closeIncident: { question: string; answer: Order[] };
  message: { question: { vehicle: string; text: string }; answer: Order[] };
  acknowledge: { question: string; answer: Order[] };

  forms: { question: { mark: string }; answer: Form[] };
  /** The newest first. */
  records: { question: { mark: string }; answer: FormRecord[] };
  fill: {
    question: { mark: string; form: string; answers: Record<string, string>; outcomes: Record<string, boolean> };
    answer: { orders: Order[]; refusal: string | null; result: string } | null;
  };
  account: { question: { mark: string; record: unknown }; answer: string };
  /** Null for a place that is no house. `id` is what a new one is to have. */
  prePlanAt: { question: Hit; answer: { existing: string | null; id: string | null; place: Place } | null };
  reports: { question: null; answer: ReportLayout[] };
  districts: { question: string; answer: string[] };
  /** Null for a mark that is all private, unless that is included. */
  report: { question: ReportQuery; answer: CoreReport | null };
  reportAsCSV: { question: ReportQuery; answer: string };
  reportAsText: { question: ReportQuery; answer: string };

  surveySets: { question: null; answer: { id: string; name: string; symbols: SurveySymbol[] }[] };
  surveySigns: { question: null; answer: SurveySymbol[] };
  survey: {
    question: OnStage & { id: string; moment: number | null; round: number | null };
    answer: SurveyState | null;
  };
  makeSurvey: {
    question: { name: string; legend: { sign: string; name: string }[] };
    answer: { orders: Order[]; refusal: string | null };
  };
  observe: { question: SurveyPlace & { id: string; symbol: SurveySymbol; heading: number | null }; answer: Order[] };
  startRound: { question: { id: string; round: number }; answer: Order[] };
}

/** Without a `mark`, it makes one. */
type Order = Partial<ChangeValues>;

interface PhoneNumber {
  name: string;
  written: string;
  dialed: string;
}

interface Form {
  id: string;
  name: string;
  checks: string[];
  fields: string[];
  due: string | null;
}
interface FormRecord {
  id: string;
  heading: string;
  words: string;
  author: string;
}
interface ReportLayout {
  id: string;
  name: string;
  kind: string;
  isRound: boolean;
  needsPosition: boolean;
}
interface ReportQuery {
  /** Of a report of the legend, or of a mark. */
  id: string;
  includesPrivate: boolean;
  sheet: string | null;
  district: string | null;
  most: number | null;
  middle: PointOnPage | null;
}
interface TextBlock {
  type: "heading" | "paragraph" | "fact";
  text: string;
  label?: string;
  isUrgent?: boolean;
}
interface TableBlock {
  type: "table";
  headings: string[];
  rows: { mark: string | null; cells: string[] }[];
}
interface CoreReport {
  title: string;
  blocks: (TextBlock | TableBlock)[];
  /** A pin's point is in shares of the width and the height. */
  pictures: { photo: string; caption: string; pins: Pin[] }[];
  /** The one that its rows are due for. */
  form: string | null;
}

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
/** On the maps, or at shares of the width and the height of the survey's own picture. */
interface SurveyPlace {
  spot?: PointOnPage;
  place?: Place;
  onPicture?: XY;
}
/** `entries` and `times` are the whole round's, oldest first. The rest is as at the moment that was asked for. */
interface SurveyState {
  name: string;
  photo: string | null;
  round: number;
  legend: SurveySymbol[];
  counts: { symbol: SurveySymbol; count: number }[];
  pins: Pin[];
  entries: string[];
  times: number[];
}
