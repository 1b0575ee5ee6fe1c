// The shapes of the JSON routes, of the core's answers, and of the values that the scripts share.

/** WebAssets.swift puts these two before the bundle. */
declare const BUILD: string;
declare const CORE_MODULE: string;

type Child = Node | string | false | null | undefined;
type Point = [number, number];
type Certainty = "confirmed" | "likely" | "possible";
type SheetKind = "overview" | "cell" | "plate" | "document";

/** What Sources/BoltViewModel/Browser/Questions.swift answers. Times are in milliseconds. */
interface CoreQuestions extends JobQuestions {
  openEdition: { question: Uint8Array; answer: boolean };
  openIndex: { question: Uint8Array; answer: boolean };
  openMarks: { question: Uint8Array; answer: boolean };
  useFeet: { question: boolean; answer: true };
  setWaiting: { question: (Omit<Change, "time"> & { time: number })[]; answer: true };
  /** Null until the index is open. */
  search: { question: SearchOptions & { text: string }; answer: Answer | null };
  /** Completes an answer of the server's. */
  review: { question: unknown; answer: Answer };
  mark: { question: string; answer: Mark | null };
  /** All but the hydrants. */
  notesOnSheet: { question: string; answer: Mark[] };
  generalNotices: { question: null; answer: Mark[] };
  unplaced: { question: null; answer: Mark[] };
  kinds: { question: null; answer: Kind[] };
  fields: { question: string[]; answer: FieldDefinition[] };
  fieldObjection: { question: { kind: string; fields: Record<string, string> }; answer: string | null };
  isAddress: { question: string; answer: boolean };
  photos: { question: null; answer: string[] };
  /** Null clears it. */
  openCall: { question: Hit | null; answer: CallCard | null };
  rehearse: { question: null; answer: true };
  /** Answers whether the device is moving. */
  setFix: { question: Fix | null; answer: boolean };
  /** Given the time at which it was opened. */
  isRecentCall: { question: number; answer: boolean };
  /** Null for a mark that is no incident. */
  dispatched: { question: { incident: string; knownPlace: string | null }; answer: Dispatched | null };
  incidentOfCall: { question: null; answer: string | null };
  water: { question: Crew; answer: Record<string, Water> | null };
  otherEngines: { question: Crew; answer: string[] };
  respond: { question: Crew; answer: Order[] };
  /** No orders for a device that has no name, or no incident. */
  takeHydrant: { question: Crew & { hydrant: string | null }; answer: Order[] };
  fireAt: { question: PointOnPage & { title: string }; answer: Hit | null };
  streetWithoutNumbers: { question: Answer; answer: Hit | null };
  /** A vehicle's number, by its id. */
  ownUnit: { question: string; answer: string | null };
  drive: { question: null; answer: Drive | null };
  /** Meters, in the crew's units. */
  distance: { question: number; answer: string };
  /** Null for a time in the future. */
  age: { question: number; answer: string | null };
  /** Null off the page. */
  placeAt: { question: OnPage & { x: number; y: number }; answer: Place | null };
  spotsShowing: { question: { lon: number; lat: number }; answer: PointOnPage[] };
  /** `widestView` is an area. */
  surface: { question: null; answer: { bounds: number[]; widestView: number; finestScale: number } };
  isOnSurface: { question: OnPage; answer: boolean };
  /** From the top down. */
  pieces: { question: { view: number[]; scale: number }; answer: Piece[] };
  spotAt: { question: OnStage & { view: number[]; x: number; y: number }; answer: PointOnPage | null };
  pointOf: { question: OnStage & PointOnPage; answer: Point | null };
  pins: { question: OnStage & { view: number[]; hidden: string[] }; answer: PinsInView };
  pinOffsets: {
    question: OnStage & { view: number[]; house: XY | null; step: number; pins: (XY & { isAtAddress: boolean })[] };
    answer: PinOffset[];
  };
  /** `ahead` is a step of one meter. */
  position: { question: OnStage; answer: { point: Point; ahead: Point } | null };
  callOnMap: { question: OnStage & Crew & { hydrant: string | null }; answer: CallDrawing | null };
}

/** The whole page that is shown, or null for the surface. */
interface OnStage {
  stage: OnPage | null;
}
interface PointOnPage extends OnPage {
  x: number;
  y: number;
}
/** As CSS and PDF write one. */
type Matrix = [number, number, number, number, number, number];
/** `outline` and `holes` are on the page, which `transform` carries onto the stage. */
interface Piece extends OnPage {
  transform: Matrix;
  outline: number[];
  holes: number[][];
}

interface OnPage {
  sheet: string;
  page: number;
}

interface Page extends OnPage {
  kind: SheetKind;
  bounds: number[];
  frame: number[];
  is_georeferenced: boolean;
  links: { rect: number[]; target: string; target_page: number | null }[];
  picture: string;
  problem: string | null;
  tiles: { url: string; levels: number; scale: number; side: number; all: string[] } | null;
}

interface SheetData {
  name: string;
  kind: SheetKind;
  neighbors: Record<string, string | null>;
  problem: string | null;
}

interface BinderData {
  maps_time: string;
  title: string;
  edition: string;
  time: string;
  overview: string | null;
  units: string | null;
  index_size: number;
  sheets: SheetData[];
  pages: Page[];
  shell: string[];
  build: string;
  packed: string;
}

interface SearchOptions {
  sheet?: string | null;
  prefix?: boolean;
  limit?: number;
}

interface Hit extends OnPage {
  title: string;
  rect: number[];
  text: string;
  street: string | null;
  certainty: Certainty;
  lon: number | null;
  lat: number | null;
  kind: string;
  region: string;
  plate: string | null;
  estimated?: boolean;
  /** The id of the mark that it is. */
  mark: string | null;
  /** Why a crew should look twice. */
  doubt: string | null;
}

interface Answer {
  hits: Hit[];
  message: string | null;
  /** How a query that holds more than its place was read. */
  reading: string | null;
  unit: string | null;
  suggestions: string[];
  nearby: Hit[];
  unread: string[];
  /** The one place that is meant, if that is sure enough to go there without asking. */
  surePlace: Hit | null;
}

/** Without x and y, the whole page. */
interface Spot extends OnPage {
  x: number | null;
  y: number | null;
}
interface Place extends Spot {
  lon: number | null;
  lat: number | null;
  edition: string[];
}

interface Badge {
  symbol: string;
  color: string;
  ink: string;
  /** Drawn in place of the symbol. */
  figure: Figure | null;
}
/** An SVG path to stroke, in a square. */
interface Figure {
  path: string;
  side: number;
  width: number;
}
interface FieldDefinition {
  name: string;
  label: string;
  input: string;
  choices: string[];
  example: string;
}
type FieldControl = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;
interface NewMark {
  id?: string | null;
  kind?: string;
  place?: Place;
  fields?: Record<string, string>;
}
interface Kind {
  id: string;
  name: string;
  badge: Badge;
  fields: string[];
  isPrivate: boolean;
  isInLegend: boolean;
  /** It keeps the books of a job, and is on no map. */
  isRecord: boolean;
  count: number;
}

interface Reading {
  band: string | null;
  trend: string | null;
  measured: number | null;
  doubt: string | null;
}

interface Mark {
  id: string;
  kind: string;
  title: string;
  badge: Badge;
  text: string;
  status: string | null;
  heading: number | null;
  photo: string | null;
  address: string | null;
  lon: number | null;
  lat: number | null;
  author: string;
  time: number;
  updated: number;
  expiry: number | null;
  fields: {
    name: string;
    label: string;
    value: string;
    /** In the crew's units. */
    shown: string;
    reading: Reading | null;
  }[];
  spots: Spot[];
  comments: { author: string; time: number; text: string; photo: string | null }[];
  statusDoubt: string | null;
  /** What a change to the status gives as `seen`. */
  statusIDs: string[];
  /** What else was changed apart, and the change that keeps what shows. */
  conflict: string | null;
  settlement: Order | null;
  /** What any change gives as `follows`. */
  heads: string[];
  isAvailable: boolean;
  isCrossedOut: boolean;
  isWaiting: boolean;
  unplacedFrom: string | null;
}

interface Pin {
  id: string;
  title: string;
  point: Point;
  number: number | null;
  badge: Badge;
  caption: string | null;
  /** A step the way that it faces. */
  facing: Point | null;
  opacity: number;
  isCrossedOut: boolean;
  isWaiting: boolean;
  isAtAddress: boolean;
  isWarning: boolean;
}

interface CallNote {
  mark: Mark;
  whose: string | null;
  locationText: string;
  isUrgent: boolean;
  isForEntry: boolean;
  isForPaper: boolean;
  plan: PlanSummary | null;
}
interface PlanSummary {
  hazards: string | null;
  building: string[];
  entry: string[];
  isOwn: boolean;
}
interface PinsInView {
  pins: Pin[];
  isThinned: boolean;
}
/** In steps from a pin's spot. */
interface PinOffset {
  right: number;
  up: number;
}
interface XY {
  x: number;
  y: number;
}
interface Fix {
  lon: number;
  lat: number;
  accuracy: number;
  heading: number | null;
  speed: number | null;
}
interface Crew {
  incident: string | null;
  vehicle: string | null;
  author: string;
}
interface Water {
  whereabouts: string | null;
  takers: string | null;
  isOwn: boolean;
}
interface Dispatched {
  message: string;
  /** The newest first. */
  updates: { time: number; words: string }[];
  alarm: string | null;
  hasMoved: boolean;
  unit: string | null;
  doubts: string[];
  place: Place;
  placeKey: string;
}
interface CallHydrant {
  mark: Mark;
  /** Only those that are offered have one. */
  number: number | null;
  lay: string | null;
  lengths: string | null;
  straight: string;
}
interface CallCard {
  crossStreets: string | null;
  notes: CallNote[];
  hydrantHeading: string | null;
  hydrants: CallHydrant[];
  hydrantWarnings: string[];
  streetWarning: string | null;
}
interface CallDrawing {
  house: Point | null;
  pins: Pin[];
  chosen: string | null;
  /** What the first view holds besides the house. */
  around: Point[];
  route: Point[][];
  lay: Point[][];
}
interface Drive {
  turn: string | null;
  next: string | null;
  distance: string | null;
  /** The hazards and closures that are about to be reached, and all the hazards on the way. */
  ahead: string[];
  hazards: string[];
  speech: { key: string; words: string }[];
  isDriving: boolean;
  hasArrived: boolean;
  summary: string | null;
  steps: string[];
  warnings: string[];
  remark: string | null;
}
interface CallRecord {
  link: string;
  title: string;
  sheet: string;
  time: number;
  /** The one to lay from, once the crew has chosen. */
  hydrant: string | null;
  incident?: string | null;
  /** The incident's `placeKey` as the crew has seen it. */
  knownPlace?: string;
  /** Where the crew has said that the fire is. */
  spot?: PointOnPage | null;
}

interface PackedMarks {
  stamp: string;
  parts: { hash: string; packed: string }[];
  /** Only in an export: the changes that earlier exports handed over. */
  taken?: string[];
}
interface StoredEdition {
  binder: BinderData;
  time: number;
  /** Sheets that the server could not draw. */
  missing: string[];
}

interface WakeLock {
  released: boolean;
  release(): Promise<void>;
}
interface Navigator {
  wakeLock?: { request(type: "screen"): Promise<WakeLock> };
}

type ChangeValues = Omit<Change, "id" | "time" | "author">;
interface Change {
  id: string;
  mark: string;
  time: string;
  author: string;
  kind?: string;
  text?: string;
  status?: string;
  seen?: string[];
  follows?: string[];
  fields?: Record<string, string>;
  record?: unknown;
  /** The id of a record to take back. */
  withdraws?: string;
  comment?: string;
  heading?: string;
  removed?: boolean;
  place?: Place;
}

interface Parcel {
  order?: number;
  change: Change;
  photo: ArrayBuffer | null;
  refusal?: string;
  nextTry?: number;
  /** In an export: whose it is. */
  folder?: string;
  title?: string;
}
interface Status {
  edition: string;
  marks_stamp: string;
  positions_stamp: string | null;
  feeds?: Feed[];
  push_key?: string | null;
  remote: string | null;
  last_sync: string | null;
  warnings: string[];
}
interface Route {
  view: string;
  name: string;
  options: URLSearchParams;
}
