import { iconButton, setPressed } from "../core/controls";
import { type Child, fill, h } from "../core/dom";
import { icon } from "../core/icons";
import type { Overlay } from "../core/overlay";
import { load, save } from "../core/stored";
import type { Desk } from "../work/desk";
import { isSettled, needsAttention, type Request } from "../work/ledger";
import { panel } from "./panel";
import { badge, type Standing, standingOf } from "./status";
import { counted, hotkey, keys } from "./words";

/** The corner of the window: a launcher while the overlay is closed, and otherwise a bar with the panel above it. */
export class Dock {
  readonly element: HTMLElement;
  /** Further modes put their buttons here. */
  readonly modes: HTMLElement;
  readonly #overlay: Overlay;
  readonly #desk: Desk;
  readonly #panel: HTMLElement;
  readonly #bar: HTMLElement;
  readonly #launcher = iconButton("Open s2c", icon("logo"), () => this.#overlay.setMode("pick"));
  readonly #pick = iconButton("Pick elements", icon("pointer"), () => this.#overlay.setMode(this.#overlay.mode === "pick" ? "browse" : "pick"));
  readonly #undo = iconButton("Undo the last run", icon("undo"), () => void this.#desk.undoLast());
  readonly #summary = h("button", { class: "button summary", attrs: { type: "button", "aria-controls": "panel" }, on: { click: () => this.#expand(!this.#expanded) } });
  #expanded = load("expanded", false);
  #summarized = "";

  constructor(overlay: Overlay, desk: Desk) {
    this.#overlay = overlay;
    this.#desk = desk;
    this.#launcher.classList.add("card", "launcher");
    this.#launcher.setAttribute("aria-keyshortcuts", "Alt+S");
    this.#launcher.dataset.tip += `  ${hotkey}`;
    this.#pick.dataset.tip += `  ${hotkey}`;
    this.#undo.dataset.tip += `  ${keys.command}Z`;
    this.modes = h("div", { class: "row" }, this.#pick);
    this.#panel = panel(overlay, desk);
    const close = iconButton("Close s2c", icon("close"), () => overlay.setMode("closed"));
    this.#bar = h("div", { class: "card bar row" }, this.modes, h("hr"), this.#summary, h("hr"), this.#undo, close);
    this.element = h("aside", { class: "dock", attrs: { "aria-label": "s2c" } }, this.#launcher, this.#bar, this.#panel);

    const { ledger, batch } = desk;
    let [conflicts, drafts, errors] = [0, batch.drafts.length, this.#errors];
    const react = (): void => {
      if (ledger.conflicts.length > conflicts || batch.drafts.length > drafts || this.#errors > errors) this.#expand(true);
      [conflicts, drafts, errors] = [ledger.conflicts.length, batch.drafts.length, this.#errors];
      this.#render();
    };
    ledger.changed.on(react);
    batch.changed.on(react);
    ledger.progressed.on((request) => this.#report(request));
    overlay.changed.on(() => this.#render());
    this.#render();
  }

  get expanded(): boolean {
    return this.#expanded;
  }

  get hasFocus(): boolean {
    return this.#overlay.mode !== "closed" && this.element.matches(":focus-within");
  }

  /** Stops picking, and takes the focus so that the next Escape is ours too. */
  browse(): void {
    this.#overlay.setMode("browse");
    this.#summary.focus();
  }

  get #errors(): number {
    return this.#desk.ledger.entries.filter((entry) => entry.type === "error").length;
  }

  #expand(expanded: boolean): void {
    this.#expanded = expanded;
    save("expanded", expanded);
    this.#render();
    this.#overlay.layout.invalidate();
  }

  #report(request: Request): void {
    const { ledger } = this.#desk;
    if (!request.subject || ledger.connection !== "online") return;
    if (needsAttention(request)) this.#expand(true);
    if (isSettled(request)) this.#overlay.announce(`${standingOf(request, ledger).label}: ${request.answer ?? request.reason ?? request.comment}`);
  }

  /** The one thing that matters most now. */
  #standing(): Standing | undefined {
    const { ledger } = this.#desk;
    if (ledger.connection === "offline" || ledger.connection === "expired") return { label: "Offline", image: "alert", tone: "bad" };
    if (ledger.conflicts.length > 0) return { label: counted(ledger.conflicts.length, "conflict"), image: "sync", tone: "warn" };
    const request = ledger.requests.find(({ status }) => status === "working") ?? ledger.requests.at(-1);
    return request && standingOf(request, ledger);
  }

  #render(): void {
    const { mode } = this.#overlay;
    const { ledger, batch } = this.#desk;
    const closed = mode === "closed";
    const hadFocus = this.element.matches(":focus-within");
    const toggled = this.#bar.hidden !== closed;
    this.#launcher.hidden = !closed;
    this.#bar.hidden = closed;
    this.#panel.hidden = closed || !this.#expanded;
    if (hadFocus && toggled) (closed ? this.#launcher : this.#pick).focus();
    setPressed(this.#pick, mode === "pick");
    this.#undo.disabled = !ledger.lastRun;
    this.#summary.setAttribute("aria-expanded", String(this.#expanded));

    const standing = this.#standing();
    const label = standing?.label ?? (mode === "pick" ? "Click an element" : "Activity");
    const count = batch.drafts.length;
    this.#launcher.dataset.tone = standing?.tone ?? "plain";
    // Replacing the button's content between a press and its release would lose the click.
    if (this.#summarized === `${label} ${count}`) return;
    this.#summarized = `${label} ${count}`;
    const counter: Child = count > 0 && h("span", { class: "count", attrs: { title: "In the batch" } }, String(count));
    fill(this.#summary, badge(standing ?? { image: "list", tone: "plain" }), h("span", { class: "clipped" }, label), counter);
    this.#summary.setAttribute("aria-label", `Batch and activity: ${label}`);
  }
}
