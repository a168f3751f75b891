import type { Preview } from "../core/overlay";
import { Signal } from "../core/signal";

/** A value that is on its way somewhere would be measured wrongly. */
function finishTransitions(): void {
  for (const animation of document.getAnimations()) {
    if (animation instanceof CSSTransition) animation.finish();
  }
}

/** The previews of edits that have not painted yet, by the ids of their items. */
export class Previews {
  /** Fires when the page changes, before that is painted. Hiding and showing a preview does not count. */
  readonly mutated = new Signal();
  readonly #showing = new Map<string, Preview>();
  readonly #observer = new MutationObserver(() => this.mutated.emit());

  /** Shows a preview that is hidden. */
  add(id: string, preview: Preview): void {
    this.without(() => this.#showing.set(id, preview));
  }

  has(id: string): boolean {
    return this.#showing.has(id);
  }

  watch(wanted: boolean): void {
    if (wanted) this.#observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    else this.#observer.disconnect();
  }

  drop(id: string): void {
    if (this.has(id)) this.without(() => this.#showing.delete(id));
  }

  keep(isWanted: (id: string) => boolean): void {
    for (const id of this.#showing.keys()) {
      if (!isWanted(id)) this.drop(id);
    }
  }

  /** Looks at the page as its source makes it. */
  without<T>(look: () => T): T {
    // A later preview may lie on top of an earlier one.
    for (const preview of [...this.#showing.values()].toReversed()) preview.hide();
    finishTransitions();
    try {
      return look();
    } finally {
      for (const preview of this.#showing.values()) preview.show();
      finishTransitions();
      this.#observer.takeRecords();
    }
  }
}
