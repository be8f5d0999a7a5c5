// What the page and cardlab send each other. The Python in the folder above makes and reads these.

interface Key {
  name: string;
  meaning: string;
  usual: string;
  options: string[];
}

/** What is said of a game before it is played. */
interface Sheet {
  question: string;
  summary: string;
  rules: string[];
  players: number;
  keys: Key[];
  names?: string[];
}

/** A game as the user has it now. Only one that is written in Python has a file. */
interface Draft {
  file: string | null;
  name: string;
  code: string | null;
  keys: Record<string, string>;
  deck?: string;
  hands?: string;
}

interface Game {
  id: string;
  label: string;
  group: "built-in" | "named" | "starter";
  base: string | null;
  needs: string[]; // The other files that its code imports or reads.
  start: Draft;
  sheet: Sheet;
}

/** All that the user has filled in. */
type Form = Draft & { needs: string[] } & Record<string, unknown>;

interface Remark {
  text: string;
  line: number | null;
}
interface Mistake extends Remark {
  field: string | null;
}

interface Lead {
  name: string;
  isShare: boolean;
  text: string;
  interval: string;
  value: number | null;
  low: number | null;
  high: number | null;
}

interface Histogram {
  name: string;
  summary: string;
  areRanges: boolean;
  bars: { label: string; share: number; text: string }[];
  csv: string;
}

interface Figures {
  title: string;
  decks: string;
  seed: string;
  games: number;
  goal: number;
  lead: Lead;
  facts: [string, string][];
  notes: string[];
  histograms: Histogram[];
  replays: [string, number][];
  command: string;
  csv: [string, string];
}

interface Exact {
  name: string;
  value: number | null;
  text: string;
  fraction: string;
  method: string;
  bars: number[][];
}

interface Reply {
  notes?: Remark[];
  mistake?: Mistake;
  printed?: string;
  wasStopped?: boolean; // These two come from python.js.
  wasStuck?: boolean;
  name?: string;
  sheet?: Partial<Sheet>;
  figures?: Figures;
  exact?: Exact | null;
  replay?: string;
  seed?: string | null;
}

/** The games so far, and the estimate and its interval after them. */
type Point = [number, number, number, number];

interface Run {
  id: number;
  form: Form;
  figures: Figures;
  trail: Point[];
  notes: string[];
  exact: Exact | null;
  unsolved?: string;
}

type ToWorker =
  | { start: { held: Record<string, string>; shelf: string; unpacker: string } }
  | { id: number; request: string }
  | { stop: number };
type FromWorker =
  | { isReady: true }
  | { failure: string }
  | { id: number; reply?: Reply; isDone?: true; isSpent?: boolean };
