// What the page and `s2c watch` say to each other. internal/page has the same types in Go.
//
// The script is loaded as <script type="module" src="ORIGIN/__s2c/client.js" data-s2c-token="…">.
// Every other route is under ORIGIN/__s2c, needs the token in X-S2C-Token, and takes and gives JSON.
// An error is { ok: false, error } with a 4xx or 5xx status.

export const stampAttribute = "data-s2c";

export interface Node {
  tag: string;
  elementId?: string;
  classes: string;
  text?: string;
  stamp?: string;
}

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Pick extends Node {
  route: string;
  title: string;
  selector: string;
  attrs: Record<string, string>;
  styles: Record<string, string>;
  rect: Rect;
  viewport: { w: number; h: number; dpr: number };
  ancestors: Node[];
  children: Node[];
  index: number;
  count: number;
  /** How many elements have its tag, classes and text, itself included. */
  twins: number;
  /** The way that its siblings follow each other on the screen, if in one line. */
  flow?: "right" | "left" | "down" | "up";
  dark: boolean;
  pageTexts: string[];
}

export type Property = "fill" | "color" | "stroke" | "fontSize" | "fontWeight" | "padding" | "gap" | "cornerRadius" | "width" | "height";

export type Place = "before" | "after" | "into" | "swap";

export type Change =
  | { op: "text"; value: string }
  | { op: "style"; property: Property; value: string }
  | { op: "delete" }
  | { op: "move"; place: Place; other: Pick }
  | { op: "offset"; x: number; y: number }
  | { op: "insert"; place: Place; value: string }
  | { op: "draw"; strokes: Stroke[]; holdsLoose?: boolean };

export type Edit = Change & { target: Pick; all?: boolean };

/** Pixels, and milliseconds. */
export type InkPoint = [x: number, y: number, time: number];

export interface Stroke {
  points: InkPoint[];
  /** A token. The plain pen has none. */
  color?: string;
}

/** An element as ink sees it. */
export interface Box extends Node {
  key: string;
  parent?: string;
  rect: Rect;
  /** How many pixels of it are scrolled or clipped away, at the left and at the top. */
  hidden?: [number, number];
  /** Where the text is that it holds directly. */
  lines?: Rect[];
  filled?: boolean;
  framed?: boolean;
  /** Follows the shapes of an SVG, in a measurement. */
  outline?: Stroke[];
}

export type InkMode = "gesture" | "design" | "screenshot";

/** Ink on a page, all relative to the document. The first box is the body. */
export interface Sketch {
  strokes: Stroke[];
  boxes: Box[];
  view: Rect;
  typed?: string;
  mode?: InkMode;
}

/** One thing that ink means. It names strokes by their indexes, and boxes by their keys. */
export interface Step {
  intent: "edit" | "request" | "ask" | "design" | "refine";
  words: string;
  strokes: number[];
  targets: string[];
  other?: string;
  op?: Change["op"];
  place?: Place;
  property?: Property;
  value?: string;
  /** True for what is never done without a yes. */
  confirm?: boolean;
}

export interface Plan {
  marks: { strokes: number[]; shape: string; confidence: number; rect: Rect }[];
  steps: Step[];
  /** Why the model must read the ink. */
  unsure?: string;
  /** What the user has yet to add. */
  needs?: string;
  byModel?: boolean;
}

/** What an item was drawn with. Its plan has only the item's own steps. */
export interface Ink extends Sketch {
  plan: Plan;
}

/** A comment, a question or a gesture. Items of one request are handled in order. */
export interface Item extends Pick {
  /** "g" and base-36 characters, made in the page. */
  id: string;
  url: string;
  pickedAt: string;
  /** For a gesture, what it does in plain words. */
  comment: string;
  kind?: "ask";
  also?: Pick[];
  /** True when a comment is for every instance of its elements' markup. */
  all?: boolean;
  /** A gesture's edits, which make one run and never go to the model unasked. */
  edits?: Edit[];
  /** A data: URL. The server keeps it as a file. */
  screenshot?: string;
  ink?: Ink;
}

export type Status = "queued" | "working" | "handed-over" | "held" | "applied" | "answered" | "refused" | "failed";

/** Where an item stands. */
export interface Progress {
  id: string;
  status: Status;
  comment: string;
  route?: "codemod" | "model";
  run?: string;
  reason?: string;
  answer?: string;
  files?: string[];
  costUsd?: number;
  /** True when a refusal would not hold for all instances. */
  shared?: boolean;
  /** What the DOM check found, once it has been made. */
  check?: "confirmed" | "missed";
  /** Why the design did not follow, if it did not. */
  unfollowed?: string;
}

export interface Measurement {
  found: boolean;
  text?: string;
  styles?: Record<string, string>;
  rect?: Rect;
  siblings?: string[];
  position: number;
  other: number;
  otherSiblings?: string[];
  digest?: string;
  /** The element and what is within it, where something was drawn. */
  boxes?: Box[];
}

export interface Conflict {
  key: string;
  subject: string;
  property: string;
  base: string;
  design: string;
  code: string;
  mergeable: boolean;
}

/** A change as `s2c sync --json` gives it. */
export interface Result {
  direction: "pen-to-code" | "code-to-pen" | "page-to-code";
  subject: string;
  property: string;
  from: unknown;
  to: unknown;
  route: "token" | "codemod" | "model" | "none";
  outcome: "applied" | "planned" | "pending" | "conflict" | "failed" | "ignored";
  reason?: string;
  files?: string[];
}

export interface Token {
  /** With its leading dashes. */
  name: string;
  /** A hex colour, or pixels. */
  value: string | number;
}

export interface Theme {
  colors: Token[];
  radii: Token[];
  fontSizes: Token[];
  spacings: Token[];
  /** The step of the spacing scale in pixels, such as Tailwind's 4. */
  step: number;
}

/** An entry of the activity ring. The kinds that only ui-grab draws are left out. */
export type Activity = { seq: number; at: number } & (
  | ({ kind: "item" } & Progress)
  | { kind: "sync"; run?: string; changes: Result[]; costUsd: number }
  | { kind: "undone"; run: string; by: string }
  | { kind: "conflicts"; conflicts: Conflict[] }
  | { kind: "step" | "notice" | "error"; text: string }
);

export interface State {
  seq: number;
  /** The items that are not done with, and those that were refused or failed. */
  items: Progress[];
  conflicts: Conflict[];
  spentUsd: number;
  budgetUsd: number;
  /** Who takes what needs a model. */
  agent: "s2c" | "session" | "none";
  /** For a link to `GET /__s2c/report?run=RUN&key=KEY`, which needs no token. */
  reportKey: string;
}

export interface Located {
  file: string;
  line: number;
  /** The linked design node, as "Screen › Layer". */
  node?: string;
  instances: number;
}

/** The routes that take a POST, each with its request and reply. */
export interface Routes {
  queue: [{ items: Item[] }, { added: number; pending: number }];
  state: [object, State];
  theme: [{ dark: boolean }, Theme];
  /** Reads a sketch, and edits nothing. With `model`, Claude reads what geometry is unsure of. */
  ink: [Sketch & { model: boolean }, Plan];
  /** With no certain source, the reply has only a reason. */
  locate: [Pick, Partial<Located> & { reason?: string }];
  /**
   * Judges an applied item by a measurement of each target (its edits', or else its own and those of `also`),
   * taken when it was sent and now. A miss only counts when `final` is set.
   */
  verify: [{ id: string; before: Measurement[]; after: Measurement[]; final: boolean }, { passed: boolean; misses?: string[] }];
  /** Takes back a run, or turns down one that is held. */
  undo: [{ run: string }, { run: string }];
  apply: [{ run: string }, object];
  /** Tries a refused or failed item again: for all instances, or with the model. */
  retry: [{ id: string; all?: boolean; model?: boolean }, object];
  dismiss: [{ id: string }, object];
  choose: [{ key: string; take: "design" | "code" | "merge" }, object];
}

// GET events?since=N is a stream of server-sent events, each an Activity with its seq as the id.
