import { type Api, Rejection } from "../core/api";
import type { Routes } from "../protocol";
import { isSettled, type Ledger } from "./ledger";

/** Each `s2c watch` has its own token, so a page that outlives one is turned away by the next. */
function isExpired(error: unknown): boolean {
  return error instanceof Rejection && (error.status === 401 || error.status === 403);
}

/** Keeps the ledger in step with the server. An item stays in the ledger until the server has it. */
export class Link {
  readonly #api: Api;
  readonly #ledger: Ledger;
  #flushing = Promise.resolve();

  constructor(api: Api, ledger: Ledger) {
    this.#api = api;
    this.#ledger = ledger;
    api.activity.on((activity) => {
      ledger.record(activity);
      if ("costUsd" in activity && activity.costUsd) void this.#readBudget();
    });
    api.connection.on((online) => {
      const connection = online ? "online" : ledger.connection === "expired" ? "expired" : "offline";
      if (connection === ledger.connection) return;
      ledger.connection = connection;
      ledger.commit();
      if (online) this.flush();
    });
    void api.follow(() => this.#catchUp());
  }

  /** Sends what is unsent, in order. */
  flush(): void {
    this.#flushing = this.#flushing.then(() => this.#post());
  }

  /** Asks something of the server. A failure is shown in the dock, and gives false. */
  async act<R extends keyof Routes>(route: R, request: Routes[R][0]): Promise<boolean> {
    try {
      await this.#api.post(route, request);
      return true;
    } catch (error) {
      this.#ledger.notify("error", error instanceof Rejection ? error.message : "s2c cannot be reached. Is s2c watch running?");
      return false;
    }
  }

  /** Returns where a run's report is, while the server can show it. */
  reportUrl(run: string): string | undefined {
    const { connection, reportKey } = this.#ledger;
    return connection === "online" && reportKey ? this.#api.reportUrl(run, reportKey) : undefined;
  }

  async undo(run: string): Promise<boolean> {
    const undone = await this.act("undo", { run });
    if (undone) this.#ledger.markUndone(run);
    return undone;
  }

  async dismiss(id: string): Promise<void> {
    try {
      await this.#api.post("dismiss", { id });
    } catch {
      // The server may never have had it. If it has, it is back with the next connection.
    }
    this.#ledger.remove(id);
  }

  async #post(): Promise<void> {
    const items = this.#ledger.requests.flatMap((request) => request.unsent ?? []);
    if (items.length === 0) return;
    try {
      await this.#api.post("queue", { items });
      for (const { id } of items) this.#ledger.amend(id, { unsent: undefined });
    } catch (error) {
      if (error instanceof Rejection && !isExpired(error)) {
        for (const { id, comment } of items) this.#ledger.advance({ id, comment, status: "failed", reason: error.message });
      } else if (this.#ledger.connection === "online") {
        setTimeout(() => this.flush(), 1000);
      }
    }
  }

  async #readBudget(): Promise<void> {
    this.#ledger.budget = await this.#api.post("state", {}).catch(() => this.#ledger.budget);
    this.#ledger.commit();
  }

  async #catchUp(): Promise<number> {
    const ledger = this.#ledger;
    const state = await this.#api.post("state", {}).catch((error: unknown) => {
      if (isExpired(error)) ledger.connection = "expired";
      ledger.commit();
      throw error;
    });
    ledger.budget = state;
    ledger.reportKey = state.reportKey;
    ledger.conflicts = state.conflicts;
    // Another tab's item that the server has done with may have no news left in the ring.
    ledger.entries = ledger.entries.filter((entry) => entry.type !== "request" || entry.subject || isSettled(entry));
    for (const progress of state.items) ledger.advance(progress);
    ledger.seq = Math.min(ledger.seq ?? state.seq, state.seq);
    ledger.commit();
    return ledger.seq;
  }
}
