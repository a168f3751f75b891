// Gestures go out one at a time, as an element is only described truly once the edit before has painted.

import type { Overlay, Preview } from "../core/overlay";
import { Signal } from "../core/signal";
import type { Progress } from "../protocol";
import { bookmarkAll } from "./bookmark";
import { previewOf } from "./preview";
import type { Tokens } from "./tokens";
import type { Proposal } from "./tool";

interface Entry extends Proposal {
  preview: Preview;
  /** Finds the elements of the edits again, in the order of {@link elementsOf}. */
  find: () => Element[] | undefined;
  settle: (progress?: Progress) => void;
}

function elementsOf({ edits }: Proposal): Element[] {
  return edits.flatMap((edit) => (edit.op === "move" ? [edit.target, edit.other] : [edit.target]));
}

export class Outbox {
  /** Fires with the reason when a gesture cannot be sent. */
  readonly dropped = new Signal<string>();
  readonly #overlay: Overlay;
  readonly #tokens: Tokens;
  readonly #settled = new Signal();
  /** The first is on its way. */
  #entries: Entry[] = [];
  #draft: Preview | undefined;

  constructor(overlay: Overlay, tokens: Tokens) {
    this.#overlay = overlay;
    this.#tokens = tokens;
    overlay.layout.on(() => this.#show());
  }

  /** Brings the selection up to date. An edit may have landed since the last frame, and given its nodes to other content. */
  catchUp(): void {
    if (this.#entries.length > 0) this.#overlay.layout.emit();
  }

  /** Previews a gesture that is still being made, on top of those that are sent. */
  draft(preview?: Preview): void {
    this.#draft?.hide();
    this.#draft = preview;
    preview?.show();
    this.#overlay.layout.invalidate();
  }

  /**
   * Starts a gesture as soon as the page can be measured for it, with its elements as they are by then.
   * A style's preview is as good as the edit, so only other edits are waited for.
   */
  whenReady(elements: readonly Element[], start: (elements: readonly Element[]) => void, abandon?: () => void): void {
    if (this.#entries.every(({ edits }) => edits.every((edit) => edit.op === "style"))) return start(elements);
    const find = bookmarkAll(elements, this.#entries[0]?.edits);
    const stop = this.#settled.on(() => {
      stop();
      const found = find();
      if (found) return this.whenReady(found, start, abandon);
      this.lose();
      abandon?.();
    });
  }

  /** Resolves with how the gesture ended, or with nothing if it never left. */
  send(proposal: Proposal): Promise<Progress | undefined> {
    this.draft();
    return new Promise((settle) => {
      if (proposal.edits.length === 0) return settle(undefined);
      this.#entries.push(this.#entryOf(proposal, settle));
      this.#show();
      if (this.#entries.length === 1) void this.#drain();
    });
  }

  /** Takes back the latest gesture that has not left yet, and reports whether there was one. */
  recall(): boolean {
    if (this.#entries.length < 2) return false;
    const entry = this.#entries.pop();
    entry?.preview.hide();
    entry?.settle();
    this.#overlay.layout.invalidate();
    return true;
  }

  /** Says that a gesture's element is gone. */
  lose(): void {
    this.dropped.emit("The page changed under that gesture. Make it again.");
  }

  #entryOf(proposal: Proposal, settle: Entry["settle"]): Entry {
    return { ...proposal, settle, preview: previewOf(proposal.edits, this.#tokens.theme), find: bookmarkAll(elementsOf(proposal)) };
  }

  async #drain(): Promise<void> {
    for (let entry = this.#entries[0]; entry; entry = this.#entries[0]) {
      try {
        entry.settle(await this.#overlay.submit({ comment: entry.comment, edits: entry.edits, ink: entry.ink, preview: this.#everything() }));
      } finally {
        this.#hide();
        this.#entries = this.#entries.slice(1).flatMap((waiting) => this.#renew(waiting));
        this.#show();
        this.#overlay.layout.invalidate();
      }
      // A listener may send the next gesture, which then starts a drain of its own.
      const isLast = this.#entries.length === 0;
      this.#settled.emit();
      if (isLast) return;
    }
  }

  /** Points a waiting gesture at the nodes that the page has now. */
  #renew(entry: Entry): Entry[] {
    const found = entry.find();
    if (!found) {
      this.lose();
      entry.settle();
      return [];
    }
    const before = elementsOf(entry);
    const now = (element: Element): Element => found[before.indexOf(element)] ?? element;
    const edits = entry.edits.map((edit) => ({ ...edit, target: now(edit.target), ...(edit.op === "move" && { other: now(edit.other) }) }));
    const renewed = this.#entryOf({ comment: entry.comment, edits, ink: entry.ink }, entry.settle);
    renewed.preview.show();
    return [renewed];
  }

  /** Later gestures must be out of the way too while one is measured, and must not go when its preview does. */
  #everything(): Preview {
    return {
      show: () => this.#show(),
      hide: () => {
        this.#hide();
        this.#overlay.layout.invalidate();
      },
    };
  }

  #show(): void {
    for (const { preview } of this.#entries) preview.show();
    this.#draft?.show();
  }

  #hide(): void {
    this.#draft?.hide();
    for (const { preview } of this.#entries.toReversed()) preview.hide();
  }
}
