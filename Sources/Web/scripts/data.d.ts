// The shapes of the JSON routes, and of the values that the scripts share.

type Point = [number, number];
type SortKey = (number | string)[];
type Certainty = "confirmed" | "likely" | "possible";
type SheetKind = "overview" | "cell" | "plate";

interface Place {
  lon: number;
  lat: number;
}
interface Ground {
  geographic: boolean;
  linear: number[];
  center: Point;
  bend: Point;
  meters_per_point: number;
}

interface Page {
  sheet: string;
  page: number;
  kind: SheetKind;
  bounds: number[];
  frame: number[];
  insets: number[][];
  ground: Ground | null;
  placement: number[] | null;
  to_meters: number[] | null;
  has_text: boolean;
  edition: string[];
  links: { rect: number[]; target: string; target_page: number | null }[];
  plates: { name: string; rect: number[] }[];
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
interface Kind {
  id: string;
  name: string;
  symbol: string;
  color: string;
  fields: string[];
}

interface BinderData {
  title: string;
  edition: string;
  time: string;
  overview: string | null;
  units: string | null;
  index_size: number;
  sheets: SheetData[];
  pages: Page[];
  legend: Kind[];
  unavailable: string[];
  shell: string[];
}

interface Vocabulary {
  types: Record<string, string>;
  directions: Record<string, string>;
  others: Record<string, string>;
  plain_forms: Record<string, string>;
  joined_types: string[];
  unit_words: string[];
  pairs: Record<string, string>;
  continuations: string[];
}

interface IndexData {
  vocabulary: Vocabulary;
  unread: string[];
  street_keys: string[];
  map_streets: [key: string, text: string][];
  point_streets: [key: string, text: string][];
  numbers: [
    key: string,
    page: number,
    text: string,
    rect: number[],
    street: string | null,
    isWithinRange: boolean,
    streets: number[],
    costs: number[],
  ][];
  points: [key: string, streetKey: number, number: string, street: string, lon: number, lat: number][];
  stretches: [streetKey: number, page: number, rect: number[], lines: Point[][], numbers: string[]][];
}

interface StreetName {
  before: string;
  core: string;
  type: string;
  after: string;
  text: string;
  key: string;
}
interface Reading {
  key: string;
  street: StreetName;
  isStrained: boolean;
}
interface SearchOptions {
  sheet?: string | null;
  prefix?: boolean;
  limit?: number;
}

interface Hit {
  sheet: string;
  page: number;
  rect: number[];
  text: string;
  street: string | null;
  certainty: Certainty;
  lon: number | null;
  lat: number | null;
  kind: string;
  region: string;
  plate: string | null;
}

interface Answer {
  hits: Hit[];
  message: string | null;
  suggestions: string[];
  nearby: Hit[];
  unread: string[];
}
interface Spot {
  sheet: string;
  page: number;
  x: number | null;
  y: number | null;
}

interface Mark {
  id: string;
  ref: string | null;
  kind: string;
  text: string;
  status: string | null;
  heading: number | null;
  photo: string | null;
  lon: number | null;
  lat: number | null;
  color: string | null;
  author: string;
  updated: string;
  fields: Record<string, string>;
  spots: Spot[];
  address?: string | null;
  expires?: string | null;
  priority?: number | null;
  unplaced_from?: string | null;
  is_stray_warning?: boolean;
  isWaiting?: boolean;
  readings: { field: string; value: string; band: string; trend: string | null; time: string }[];
  comments: { id: string; author: string; time: string; text: string }[];
}

interface Change {
  id: string;
  mark: string;
  time: string;
  author: string;
  kind?: string;
  text?: string;
  status?: string;
  fields?: Record<string, string>;
  comment?: string;
  removed?: boolean;
  place?: Spot & { lon: number | null; lat: number | null; edition: string[] };
}

interface Parcel {
  order?: number;
  change: Change;
  photo: ArrayBuffer | null;
  refusal?: string;
}
interface Status {
  edition: string;
  marks_stamp: string;
  remote: string | null;
  last_sync: string | null;
  warnings: string[];
}
interface Route {
  view: string;
  name: string;
  options: URLSearchParams;
}
