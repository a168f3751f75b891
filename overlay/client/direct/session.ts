import { fill } from "../core/dom";
import type { Stop } from "../core/signal";
import { bookmarkAll } from "./bookmark";
import { previewOf } from "./preview";
import { scoped, type Studio } from "./studio";
import type { Proposal, Tool } from "./tool";

/** One gesture on the selection, from its first input to its end. */
export class Session<Input> {
  readonly #studio: Studio;
  readonly #tool: Tool<Input>;
  readonly #forAll: boolean;
  readonly #release: Stop;
  #state: "open" | "committed" | "cancelled" = "open";
  #input: Input | undefined;
  #proposal: Proposal | undefined;
  /** Missing while an earlier edit is waited for. Inputs, and even the end, are kept until then. */
  #grip: { elements: readonly Element[]; find: () => Element[] | undefined; propose: (input: Input) => Proposal } | undefined;

  /** `lead` is the selected element that the tool measures. */
  constructor(studio: Studio, tool: Tool<Input>, lead = studio.overlay.selection.elements.at(-1)) {
    const { selection } = studio.overlay;
    this.#studio = studio;
    this.#tool = tool;
    this.#forAll = selection.scope === "all";
    this.#release = studio.overlay.takeOver();
    const elements = selection.elements.toSorted((a, b) => Number(a === lead) - Number(b === lead));
    studio.outbox.whenReady(elements, (found) => {
      if (this.#state === "cancelled") return;
      this.#take(found);
      this.#render();
      if (this.#state === "committed") this.#send();
    });
  }

  update(input: Input): void {
    if (this.#state !== "open") return;
    this.#input = input;
    this.#render();
  }

  commit(): void {
    if (this.#state !== "open") return;
    this.#state = "committed";
    this.#release();
    if (!this.#grip) return;
    this.#render();
    this.#send();
  }

  cancel(): void {
    if (this.#state !== "open") return;
    this.#state = "cancelled";
    this.#release();
    fill(this.#studio.marks);
    this.#studio.outbox.draft();
  }

  #take(elements: readonly Element[]): void {
    const element = elements.at(-1);
    this.#grip = element && { elements, find: bookmarkAll(elements), propose: this.#tool({ element, elements, theme: this.#studio.tokens.theme }) };
  }

  #render(): void {
    if (!this.#grip || this.#input === undefined) return;
    const { outbox, marks, tokens } = this.#studio;
    outbox.draft();
    // An earlier edit may have had the framework make the elements anew.
    if (!this.#grip.elements.every((element) => element.isConnected)) this.#take(this.#grip.find() ?? []);
    this.#proposal = this.#grip && scoped(this.#grip.propose(this.#input), this.#forAll);
    if (this.#proposal) outbox.draft(this.#proposal.preview ?? previewOf(this.#proposal.edits, tokens.theme));
    else outbox.lose();
    fill(marks, ...(this.#proposal?.marks?.() ?? []));
  }

  #send(): void {
    fill(this.#studio.marks);
    if (this.#proposal) this.#studio.outbox.send(this.#proposal);
  }
}
