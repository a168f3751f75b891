import { type Api, Rejection } from "../core/api";
import { currentRoute } from "../core/describe";
import type { Measurement } from "../protocol";
import { isSettled, type Ledger, type Request } from "../work/ledger";
import { find, parentOf } from "./mark";
import { digest, measure, shownVersions, type Target } from "./measure";
import { Previews } from "./previews";

/** What a check starts from. */
export interface Baseline {
  route: string;
  targets: Target[];
  before: Measurement[];
  /** The versions of source files that the page showed. */
  versions: string[];
  /** True when the preview would double the edit, as that of a move does, and so must go the moment it lands. */
  relative: boolean;
}

/** How long the page may stand still before an edit counts as missed: after a change, without any, and while it is behind its source. */
const patience = { painted: 3000, unpainted: 10_000, behind: 45_000 };

/** A style sheet can change with no mutation to tell of it. */
const pollInterval = 200;

export function measureAll(targets: Target[]): Measurement[] {
  const sum = digest();
  return targets.map((target) => ({ ...measure(target), digest: sum }));
}

/** Reports whether the page's stamps show that the dev server has yet to deliver an edited file. */
function isBehind({ baseline, files = [] }: Request): boolean {
  return shownVersions().some((version) => baseline?.versions.includes(version) && files.some((file) => version.startsWith(`${file}@`)));
}

function placeOf({ mark }: Target): string {
  return parentOf(mark).map((step) => step.index).join();
}

/** Has the server judge each applied item by what the page shows. */
export class Checker {
  readonly previews = new Previews();
  readonly #api: Api;
  readonly #ledger: Ledger;
  readonly #running = new Set<string>();

  constructor(api: Api, ledger: Ledger) {
    this.#api = api;
    this.#ledger = ledger;
    ledger.changed.on(() => this.#review());
    this.previews.mutated.on(() => this.#dropLanded());
    this.#review();
  }

  #review(): void {
    for (const request of this.#ledger.requests) {
      if (request.checking && !this.#running.has(request.id)) void this.#run(request);
    }
    this.previews.keep((id) => {
      const request = this.#ledger.request(id);
      return request !== undefined && !isSettled(request);
    });
    this.previews.watch(this.#ledger.requests.some(({ id, checking }) => checking || this.previews.has(id)));
  }

  #dropLanded(): void {
    const shape = ({ text, siblings, position, rect }: Measurement): string => JSON.stringify([text, siblings, position, rect]);
    for (const { id, baseline } of this.#ledger.requests) {
      if (!baseline?.relative || !this.previews.has(id)) continue;
      const now = this.previews.without(() => baseline.targets.map(measure));
      if (now.map(shape).join() !== baseline.before.map(shape).join()) this.previews.drop(id);
    }
  }

  async #run(request: Request): Promise<void> {
    const { id, run } = request;
    this.#running.add(id);
    try {
      await this.#check(request);
    } catch (error) {
      // With no verdict to be had, the item stays as applied.
      if (!(error instanceof Rejection || error instanceof TypeError)) reportError(error);
    }
    this.#running.delete(id);
    // A repair that has landed meanwhile has its own check to come.
    this.#ledger.amend(id, request.run === run ? { checking: false } : {});
  }

  async #check(request: Request): Promise<void> {
    const { id, run, baseline } = request;
    if (!baseline) return;
    const { route, targets, before } = baseline;
    const started = performance.now();
    const limit = started + patience.unpainted;
    let deadline = limit;
    let judged = "";
    while (request.checking && request.run === run && currentRoute() === route) {
      const now = performance.now();
      if (now < started + patience.behind && isBehind(request)) deadline = Math.max(deadline, now + patience.painted);
      const final = now >= deadline;
      // After a reload, the element's surroundings may be yet to come, or in a dialog that has closed.
      const after = this.previews.without(() => (targets.every(({ mark }) => find(parentOf(mark))) ? measureAll(targets) : undefined));
      const seen = JSON.stringify(after);
      if (final && (!after || this.#isOverruled(request))) return;
      if (after && (final || seen !== judged)) {
        judged = seen;
        if (seen !== JSON.stringify(before)) deadline = Math.min(Math.max(limit, deadline), now + patience.painted);
        const { passed } = await this.#api.post("verify", { id, before, after, final });
        // The verdict comes as activity, which also tells whether a repair follows.
        if (passed || final) return void (await this.#ledger.until(() => !request.checking || request.run !== run || this.#ledger.connection !== "online"));
      }
      await this.#nextChange();
    }
  }

  /** Reports whether a later edit to the same place may have painted over this one. */
  #isOverruled(request: Request): boolean {
    const places = new Set(request.baseline?.targets.map(placeOf));
    const later = this.#ledger.requests.slice(this.#ledger.requests.indexOf(request) + 1);
    return later.some(({ status, run, baseline }) => status === "applied" && run && run !== request.run && baseline?.targets.some((target) => places.has(placeOf(target))));
  }

  #nextChange(): Promise<void> {
    return new Promise((resolve) => {
      const done = (): void => {
        stop();
        clearTimeout(timer);
        setTimeout(resolve); // lets the rest of an update through first
      };
      const stop = this.previews.mutated.on(done);
      const timer = setTimeout(done, pollInterval);
    });
  }
}
