import type { Baseline } from "../check/checker";
import { Signal } from "../core/signal";
import { load, save } from "../core/stored";
import type { Activity, Conflict, Item, Progress, Result, State } from "../protocol";

/** An item, with what only this tab knows of it. */
export interface Request extends Progress {
  type: "request";
  /** The item itself, until the server has it. */
  unsent?: Item;
  /** Its element in a few words. Only an item of this tab has one. */
  subject?: string;
  question?: boolean;
  /** True once the bubble with its answer has been closed. */
  read?: boolean;
  baseline?: Baseline;
  /** True from when it is applied until the DOM check ends. */
  checking?: boolean;
  /** True once a check has missed, so that more work on it is a repair. */
  missed?: boolean;
  steps?: string[];
}

export interface Sync {
  type: "sync";
  id: string;
  run?: string;
  changes: Result[];
  costUsd: number;
}

export interface Notice {
  type: "notice" | "error";
  id: string;
  text: string;
}

export type Entry = Request | Sync | Notice;

export type Connection = "connecting" | "online" | "offline" | "expired";

const kept = 40;

/** Reports whether a request waits for a model, or for money. */
export function isStalled({ status, reason, check }: Progress): boolean {
  return status === "queued" && Boolean(reason) && !check;
}

/** Reports whether a request waits for the user to decide something. */
export function needsAttention(request: Progress): boolean {
  const { status, check } = request;
  return isStalled(request) || status === "refused" || status === "failed" || status === "held" || (status === "applied" && check === "missed");
}

/** Reports whether nothing more will happen to a request by itself. */
export function isSettled(request: Request): boolean {
  return isStalled(request) || (!request.checking && request.status !== "queued" && request.status !== "working");
}

/** A request's own entry speaks for its run, and a conflict's for itself. */
function isNews(changes: Result[]): boolean {
  const asked = changes.some(({ direction }) => direction === "page-to-code");
  return changes.some(({ direction, outcome }) => outcome !== "conflict" && outcome !== "ignored" && (!asked || direction === "pen-to-code"));
}

/** All that the dock shows, oldest first. It survives a reload. */
export class Ledger {
  readonly changed = new Signal();
  /** Fires when there is news of a request. */
  readonly progressed = new Signal<Request>();
  entries = load<Entry[]>("entries", []);
  /** The runs that were taken back. */
  undone = load<string[]>("undone", []);
  /** The last activity that was seen. */
  seq = load<number | undefined>("seq", undefined);
  conflicts: Conflict[] = [];
  budget: Pick<State, "spentUsd" | "budgetUsd" | "agent"> | undefined;
  reportKey: string | undefined;
  connection: Connection = "connecting";

  get requests(): Request[] {
    return this.entries.filter((entry) => entry.type === "request");
  }

  /** The latest run that this tab asked for and has not taken back. */
  get lastRun(): string | undefined {
    return this.requests.findLast(({ subject, status, run }) => subject && status === "applied" && run && !this.undone.includes(run))?.run;
  }

  request(id: string): Request | undefined {
    return this.requests.find((request) => request.id === id);
  }

  add(entry: Entry): void {
    const isOpen = (other: Entry): boolean => other.type === "request" && (!isSettled(other) || (other.status !== "applied" && needsAttention(other)));
    this.entries = [...this.entries, entry].filter((other, i, all) => i >= all.length - kept || isOpen(other));
    this.commit();
  }

  notify(type: Notice["type"], text: string): void {
    this.entries = this.entries.filter((entry) => entry.type !== type || entry.text !== text);
    this.add({ type, id: newId(), text });
  }

  remove(id: string): void {
    this.entries = this.entries.filter((entry) => entry.id !== id);
    this.commit();
  }

  amend(id: string, change: Partial<Request>): void {
    Object.assign(this.request(id) ?? {}, change);
    this.commit();
  }

  /** Takes in where an item stands, in place of what was known. */
  advance({ id, status, comment, route, run, reason, answer, files, costUsd, shared, check, unfollowed }: Progress): void {
    const known = this.request(id);
    const request = known ?? { type: "request", id, status, comment };
    const landed = status === "applied" && (request.status !== status || request.run !== run);
    const checking = status === "applied" && !check && Boolean(landed ? request.baseline : request.checking);
    if (check === "missed") request.missed = true;
    // A drawing's boxes are too many to keep saving once they have served.
    if (check === "confirmed") for (const measurement of request.baseline?.before ?? []) delete measurement.boxes;
    if (status !== "working") request.steps = [];
    Object.assign(request, { status, comment, route, run, reason, answer, files, costUsd, shared, check, unfollowed, checking, unsent: undefined });
    if (known) this.commit();
    else this.add(request);
    this.progressed.emit(request);
  }

  record(activity: Activity): void {
    this.seq = activity.seq;
    switch (activity.kind) {
      case "item":
        return this.advance(activity);
      case "sync":
        if (!isNews(activity.changes)) break;
        return this.add({ type: "sync", id: newId(), run: activity.run, changes: activity.changes, costUsd: activity.costUsd });
      case "notice":
      case "error":
        return this.notify(activity.kind, activity.text);
      case "undone":
        return this.markUndone(activity.run);
      case "conflicts":
        this.conflicts = activity.conflicts;
        break;
      case "step":
        for (const request of this.requests) {
          if (request.status === "working") request.steps = [...(request.steps ?? []), activity.text.replace(`${request.comment}: `, "")].slice(-3);
        }
    }
    this.commit();
  }

  markUndone(run: string): void {
    this.undone = [...this.undone, run].slice(-2 * kept);
    // The run's own entry now says what the engine's notice does.
    this.entries = this.entries.filter((entry) => entry.type !== "notice" || !entry.text.endsWith(run));
    for (const request of this.requests) {
      if (request.run === run) request.checking = false;
    }
    this.commit();
  }

  /** Resolves with the first truthy value that `probe` gives, now or after a change. */
  until<T>(probe: () => T | false | undefined): Promise<T> {
    return new Promise((resolve) => {
      const look = (): void => {
        const value = probe();
        if (!value) return;
        stop();
        resolve(value);
      };
      const stop = this.changed.on(look);
      look();
    });
  }

  commit(): void {
    save("entries", this.entries);
    save("undone", this.undone);
    save("seq", this.seq ?? null);
    this.changed.emit();
  }
}

export function newId(): string {
  return `g${[...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("")}`;
}
