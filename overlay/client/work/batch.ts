import { Signal } from "../core/signal";
import { load, save } from "../core/stored";
import type { Draft } from "./draft";

/** Comments that are gathered to be sent together. They survive changes of route, and reloads. */
export class Batch {
  readonly changed = new Signal();
  #drafts = load<Draft[]>("batch", []);

  get drafts(): readonly Draft[] {
    return this.#drafts;
  }

  add(draft: Draft): void {
    this.#set([...this.#drafts, draft]);
  }

  remove(draft: Draft): void {
    this.#set(this.#drafts.filter((other) => other !== draft));
  }

  reword(draft: Draft, comment: string): void {
    draft.item.comment = comment;
    this.#set(this.#drafts);
  }

  move(draft: Draft, place: number): void {
    this.#set(this.#drafts.filter((other) => other !== draft).toSpliced(Math.max(place, 0), 0, draft));
  }

  /** Empties the batch, and returns the drafts that say something. */
  take(): Draft[] {
    const drafts = this.#drafts.filter(({ item }) => item.comment.trim());
    this.#set([]);
    return drafts;
  }

  #set(drafts: Draft[]): void {
    this.#drafts = drafts;
    save("batch", drafts);
    this.changed.emit();
  }
}
