import { iconButton } from "../core/controls";
import { fill, h } from "../core/dom";
import { icon } from "../core/icons";
import type { Overlay } from "../core/overlay";
import { load, save } from "../core/stored";
import type { Desk } from "../work/desk";
import { Dictation } from "./dictation";
import { canCapture, capture } from "./screenshot";
import { segments } from "./segments";
import { keys } from "./words";

const prompts = { change: "Describe a change…", ask: "Ask about this. Nothing is edited." };

/** The box for a comment or a question. Its text stays until it is sent, whatever else happens. */
export class Composer {
  readonly element: HTMLElement;
  readonly #overlay: Overlay;
  readonly #desk: Desk;
  readonly #box = h("textarea", {
    attrs: { rows: "2", "aria-label": "Comment", placeholder: prompts.change },
    on: { input: () => this.#write(this.#box.value.trim() && this.#box.value), keydown: (event) => this.#key(event) },
  });
  readonly #attachment = h("div", { class: "attachment" });
  readonly #problem = h("p", { class: "problem", attrs: { role: "alert" } });
  readonly #add = iconButton("Add to batch", icon("plus"), () => this.#finish("batch"));
  readonly #send = iconButton("Send", icon("send"), () => this.#finish("send"));
  readonly #dictation = new Dictation({
    read: () => this.#box.value,
    write: (text) => this.#write(text),
    fail: (reason) => fill(this.#problem, reason),
  });
  #kind: keyof typeof prompts = "change";
  #screenshot: HTMLCanvasElement | undefined;
  #touched = false;

  constructor(overlay: Overlay, desk: Desk) {
    this.#overlay = overlay;
    this.#desk = desk;
    this.#add.dataset.tip += `  ${keys.command}↵`;
    this.#send.dataset.tip += "  ↵";
    this.#send.classList.add("primary");
    const kinds = segments("Kind of request", [["change", "Change"], ["ask", "Ask"]], this.#kind, (kind) => {
      this.#kind = kind;
      this.#box.placeholder = prompts[kind];
      this.focus();
    });
    const camera = canCapture() && iconButton("Attach a screenshot", icon("camera"), () => void this.#capture());
    const footer = h("div", { class: "row" }, kinds, h("span", { class: "spring" }), this.#dictation.button, camera, this.#add, this.#send);
    this.element = h("div", { class: "composer" }, this.#box, this.#attachment, this.#problem, footer);
    this.#write(load("comment", ""));
    overlay.selection.changed.on(() => {
      this.#touched = this.#box.value !== "";
      this.#dictation.stop();
      this.#attach(undefined);
    });
  }

  focus(): void {
    this.#box.focus({ preventScroll: true });
  }

  /** Reports whether a key goes to the box before anything was typed there, so that it has no use for shortcuts. */
  isUntouched(event: Event): boolean {
    return event.composedPath()[0] === this.#box && !this.#touched;
  }

  #write(text: string): void {
    if (this.#box.value !== text) this.#box.value = text;
    this.#touched ||= text !== "";
    this.#add.disabled = this.#send.disabled = !text.trim();
    save("comment", text);
    this.#overlay.layout.invalidate();
  }

  #key(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    this.#finish(event.ctrlKey || event.metaKey ? "batch" : "send");
  }

  #finish(how: "batch" | "send"): void {
    const { selection } = this.#overlay;
    const comment = this.#box.value.trim();
    if (!comment) return;
    const draft = this.#desk.draft(selection.elements, {
      comment,
      kind: this.#kind === "ask" ? "ask" : undefined,
      all: selection.scope === "all",
      screenshot: this.#screenshot?.toDataURL("image/jpeg", 0.9),
    });
    if (how === "batch") this.#desk.batch.add(draft);
    else void this.#desk.send([draft]);
    this.#overlay.announce(how === "batch" ? "Added to the batch" : "Sent");
    this.#write("");
    selection.set([]);
  }

  async #capture(): Promise<void> {
    const { selection, surface } = this.#overlay;
    try {
      this.#attach(await capture(selection.elements, surface.root));
    } catch (error) {
      fill(this.#problem, `No screenshot: ${error instanceof Error ? error.message.toLowerCase() : "it was not allowed"}`);
    }
    this.focus();
  }

  #attach(screenshot: HTMLCanvasElement | undefined): void {
    const remove = (): void => {
      this.#attach(undefined);
      this.focus();
    };
    this.#screenshot = screenshot;
    fill(this.#problem);
    fill(this.#attachment, screenshot, screenshot && iconButton("Remove the screenshot", icon("close"), remove));
    this.#overlay.layout.invalidate();
  }
}
