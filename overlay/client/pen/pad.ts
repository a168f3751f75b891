// A drawing, from its first stroke until it is sent. Whatever the user does starts a new turn, and the
// countdown or the reading of an earlier turn then comes to nothing.

import { type Api, Rejection } from "../core/api";
import { currentRoute } from "../core/describe";
import { Signal } from "../core/signal";
import { load, save } from "../core/stored";
import type { Plan, Sketch } from "../protocol";
import { defaults, type Settings } from "./settings";
import { Survey } from "./survey";
import type { Trail } from "./trail";

/** In `asking` the model reads. `waiting` is for the user, with a plan or without. */
export type Phase = "empty" | "drawing" | "reading" | "asking" | "counting" | "waiting";

/** A finished drawing. */
export interface Drawing {
  trails: readonly Trail[];
  survey: Survey;
  sketch: Sketch;
  plan: Plan;
}

/** As in internal/ink/validate.go. */
const most = { strokes: 400, points: 100_000 };

/** A command is whole as soon as it is known. Other ink may be a pause in writing or sketching, and the model's plan is news. */
const countdowns = { command: 1200, other: 3000 };

const typingPause = 120;

/** A yes that comes this soon after the page has changed the plan was meant for the one before. */
const reactionTime = 600;

const changedUnderInk = "The page changed under the ink. Check the plan.";

export function needsYes(plan: Plan): boolean {
  return plan.steps.some((step) => step.confirm);
}

export function countdownOf({ steps, byModel }: Plan): number {
  const isCommand = steps.length > 0 && !byModel && steps.every(({ intent, op }) => intent === "edit" && op !== "draw");
  return isCommand ? countdowns.command : countdowns.other;
}

export class Pad {
  readonly changed = new Signal();
  readonly finished = new Signal<Drawing>();
  settings: Settings = { ...defaults, ...load("pen", {}, "localStorage") };
  phase: Phase = "empty";
  trails: readonly Trail[] = [];
  typed = "";
  survey: Survey | undefined;
  /** What the ink and the text mean as they are now. */
  plan: Plan | undefined;
  /** What has gone wrong. It stops the countdown. */
  trouble = "";
  readonly #api: Api;
  readonly #grounds = new WeakMap<Trail, string>();
  #turn = 0;
  #route = "";
  /** True once the page has changed under the ink, which from then on is only sent when the user says so. */
  #disturbed = false;
  #overturnedAt = -Infinity;
  #cleared: { trails: readonly Trail[]; typed: string } | undefined;

  constructor(api: Api) {
    this.#api = api;
    if (load("inked", false)) this.trouble = "The page was reloaded, and the ink is gone.";
    addEventListener("pagehide", () => save("inked", this.trails.length > 0));
  }

  /** How many more points a new stroke may have. */
  get room(): number {
    return this.trails.length < most.strokes ? this.trails.reduce((left, trail) => left - trail.length, most.points) : 0;
  }

  configure(change: Partial<Settings>): void {
    this.settings = { ...this.settings, ...change };
    save("pen", this.settings, "localStorage");
    this.#reconsider();
  }

  /** The pen is down. */
  begin(): void {
    this.check();
    this.#enter("drawing");
  }

  /** The pen is up. With no trail, what it drew did not count. */
  end(trail?: Trail): void {
    if (!trail) return this.#reconsider();
    if (this.trails.length === 0) this.#route = currentRoute();
    this.#cleared = undefined;
    this.#setTrails([...this.trails, trail]);
    this.#reconsider("count");
  }

  type(text: string): void {
    this.typed = text;
    if (this.phase !== "drawing") this.#reconsider("wait", typingPause);
  }

  /** Stops the countdown, or the wait for the model. */
  hold(trouble = ""): void {
    this.trouble = trouble || this.trouble;
    this.#enter(this.trails.length > 0 ? "waiting" : "empty");
  }

  /** Takes back the last stroke, or the clearing of all. It reports whether there was one. */
  takeBack(): boolean {
    const cleared = this.#route === currentRoute() ? this.#cleared : undefined;
    if (this.trails.length === 0 && !cleared) return false;
    this.#cleared = undefined;
    this.typed = cleared?.typed ?? this.typed;
    this.#setTrails(cleared?.trails ?? this.trails.slice(0, -1));
    this.#reconsider();
    return true;
  }

  clear(): void {
    if (this.trails.length > 0) this.#cleared = { trails: this.trails, typed: this.typed };
    this.typed = "";
    this.#setTrails([]);
    this.#reconsider();
  }

  /** Forgets cleared ink, so that Ctrl+Z is about edits again. */
  forget(): void {
    this.#cleared = undefined;
  }

  /** The user, or the countdown, says to go on: to read the ink, to have the model read it, or to send it. */
  async proceed(): Promise<void> {
    if (this.phase === "empty" || this.phase === "drawing" || this.phase === "asking") return;
    if (this.#disturbed && performance.now() - this.#overturnedAt < reactionTime) return;
    const isUnseen = !this.plan;
    const isOnlyToRead = isUnseen && this.phase === "waiting";
    if (isUnseen && !(await this.#read())) return;
    const { plan, survey, trails } = this;
    if (!plan || !survey || !this.check()) return;
    if (plan.unsure) return void ((await this.#read(true)) && this.#present("count"));
    // A yes is only good for a plan that was on the screen.
    if (plan.steps.length === 0 || isOnlyToRead || (isUnseen && (needsYes(plan) || this.#disturbed))) return this.hold();
    const sketch = this.#sketchOf(survey);
    this.clear();
    this.forget();
    this.finished.emit({ trails, survey, sketch, plan });
  }

  /** Holds the drawing against the page as it is now, and reports whether nothing new is amiss. */
  check(): boolean {
    const { plan, survey } = this;
    if (!survey) return true;
    if (this.#route !== currentRoute()) {
      this.clear();
      this.hold("The page changed, and the ink was dropped.");
      return false;
    }
    if (!plan || this.phase === "drawing" || (survey.holds(plan) && (this.#disturbed || survey.isInPlace(plan)))) return true;
    this.#disturbed = true;
    if (survey.holds(plan)) {
      this.hold(changedUnderInk);
    } else {
      this.#overturnedAt = performance.now();
      this.#setTrails(this.trails);
      this.#reconsider();
    }
    return false;
  }

  #setTrails(trails: readonly Trail[]): void {
    this.trails = trails;
    this.survey = trails.length > 0 ? new Survey(trails) : undefined;
    this.#disturbed &&= trails.length > 0;
    for (const trail of trails) {
      const ground = this.survey?.groundOf(trail) ?? "";
      this.#disturbed ||= (this.#grounds.get(trail) ?? ground) !== ground;
      this.#grounds.set(trail, ground);
    }
  }

  /** Drops the plan, as what it was read from has changed. */
  #reconsider(then: "count" | "wait" = "wait", pause = 0): void {
    this.plan = undefined;
    this.trouble = this.#disturbed ? changedUnderInk : "";
    if (this.trails.length === 0 || this.settings.finish === "manual") return this.hold();
    const read = async (): Promise<void> => void ((await this.#read()) && this.#present(then));
    if (pause > 0) this.#enter("reading", pause, read);
    else void read();
  }

  /** Reports whether a plan came, and is still wanted. */
  async #read(model = false): Promise<boolean> {
    if (!this.survey) return false;
    this.trouble = this.#disturbed ? changedUnderInk : "";
    const turn = this.#enter(model ? "asking" : "reading");
    const read = await this.#api.post("ink", { ...this.#sketchOf(this.survey), model }).catch((error: unknown) =>
      error instanceof Rejection ? error.message : "s2c is not running. The ink is kept.",
    );
    if (turn !== this.#turn) return false;
    if (typeof read === "string") this.hold(read);
    else this.plan = read;
    return typeof read !== "string";
  }

  #present(then: "count" | "wait"): void {
    const { plan } = this;
    if (!plan || !this.check()) return;
    const counts = then === "count" && this.settings.finish === "auto" && !this.trouble && !plan.needs && !needsYes(plan);
    if (counts) this.#enter("counting", countdownOf(plan), () => this.proceed());
    else this.hold();
  }

  #sketchOf({ sketch }: Survey): Sketch {
    return { ...sketch, typed: this.typed.trim(), mode: this.settings.mode };
  }

  /** Starts a turn. If it lasts for `delay`, `then` follows. */
  #enter(phase: Phase, delay?: number, then?: () => unknown): number {
    const turn = ++this.#turn;
    this.phase = phase;
    if (then) setTimeout(() => turn === this.#turn && then(), delay);
    this.changed.emit();
    return turn;
  }
}
