import type { Change, Ink, Progress } from "../protocol";
import type { Api } from "./api";
import { h, isContent } from "./dom";
import { Input } from "./input";
import { Layout } from "./layout";
import { Selection } from "./selection";
import { Signal, type Stop } from "./signal";
import { Surface } from "./surface";

/** Closed shows only the launcher. In browse the dock is open, and the app works as usual. */
export type Mode = "closed" | "browse" | "pick" | "pen";

/** An edit to elements of the page, which are described when it is submitted. */
export type ElementEdit = (Exclude<Change, { op: "move" }> | (Omit<Extract<Change, { op: "move" }>, "other"> & { other: Element })) & {
  target: Element;
  all?: boolean;
};

/** Makes the page look as if an edit had landed. It is hidden and shown again around each measurement. */
export interface Preview {
  show(): void;
  hide(): void;
}

export interface Gesture {
  /** What it does, in plain words. */
  comment: string;
  edits: ElementEdit[];
  ink?: Ink;
  /** Showing already. It is hidden for good once the edit has painted, or is refused. */
  preview?: Preview;
}

/** What the overlay's parts share. */
export class Overlay {
  readonly surface = new Surface();
  readonly input = new Input(this.surface.host);
  readonly selection = new Selection();
  readonly layout = new Layout();
  /** Fires when the mode changes, and when a gesture starts or ends. */
  readonly changed = new Signal();
  /** Lies over the page while picking or drawing, so that the app gets neither clicks nor hovers. */
  readonly shield = h("div", { class: "shield" });
  /** For drawing on the page, in the viewport's coordinates. Its children opt in to pointer events. */
  readonly layer = h("div", { class: "layer" });
  /** The slot for tools in the selection's popover. */
  readonly tools = h("div", { class: "tools" });
  readonly api: Api;
  /** Resolves once the gesture is settled, for better or worse. */
  readonly submit: (gesture: Gesture) => Promise<Progress>;
  readonly #live = h("div", { class: "unseen", attrs: { role: "status", "aria-live": "polite" } });
  readonly #gestures = new Set<{ shield: boolean }>();
  #mode: Mode = "closed";

  constructor(api: Api, submit: (gesture: Gesture) => Promise<Progress>) {
    this.api = api;
    this.submit = submit;
    this.surface.root.append(this.shield, this.layer, this.#live);
    this.layout.on(() => this.surface.settle(this.#mode !== "closed"));
    // The launcher follows the theme too, and comes back if the app renders the whole document anew.
    const follow = (): void => this.layout.invalidate();
    const observer = new MutationObserver(follow);
    observer.observe(document.documentElement, { attributes: true, childList: true });
    observer.observe(document.body, { attributes: true });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", follow);
    addEventListener("load", follow);
  }

  get mode(): Mode {
    return this.#mode;
  }

  /** True while the pointer is for picking or drawing, and not for the app. */
  get editing(): boolean {
    return this.#mode === "pick" || this.#mode === "pen";
  }

  /** True while a gesture has taken over. */
  get busy(): boolean {
    return this.#gestures.size > 0;
  }

  setMode(mode: Mode): void {
    this.#mode = mode;
    if (mode !== "pick") this.selection.set([]);
    this.layout.watch(mode !== "closed");
    this.surface.settle(mode !== "closed");
    this.#update();
  }

  /** Puts the popover and the hover outline away for a gesture. Without the shield, the pointer reaches the page. */
  takeOver(gesture = { shield: true }): Stop {
    this.#gestures.add(gesture);
    this.#update();
    return () => {
      this.#gestures.delete(gesture);
      this.#update();
    };
  }

  /** Returns the page's element under a point. The parts of an SVG count as the whole. */
  elementAt(x: number, y: number): Element | undefined {
    const element = document.elementsFromPoint(x, y).find(isContent);
    return element === document.documentElement ? undefined : (element?.closest("svg") ?? element);
  }

  /** Tells a screen reader. */
  announce(text: string): void {
    this.#live.textContent = text;
  }

  #update(): void {
    this.shield.hidden = !this.editing || [...this.#gestures].some((gesture) => !gesture.shield);
    this.changed.emit();
    this.layout.invalidate();
  }
}
