import type { Overlay } from "./core/overlay";
import type { Scope } from "./core/selection";
import type { Change, Progress } from "./protocol";
import type { Desk } from "./work/desk";
import { subjectOf } from "./work/draft";
import { isSettled, type Request } from "./work/ledger";

/** An element, or a CSS selector for it. */
type Locator = Element | string;

type ScriptedChange = Exclude<Change, { op: "move" | "draw" }> | (Omit<Extract<Change, { op: "move" }>, "other"> & { other: Locator });

function resolve(locator: Locator): Element {
  const element = typeof locator === "string" ? document.querySelector(locator) : locator;
  if (!element) throw new Error(`nothing matches ${String(locator)}`);
  return element;
}

function commentOn(change: ScriptedChange): string {
  switch (change.op) {
    case "text":
      return `Change the text to "${change.value}"`;
    case "style":
      return `Set ${change.property} to ${change.value}`;
    case "delete":
      return "Delete";
    case "move":
      return `${change.place === "swap" ? "Swap with" : `Move ${change.place}`} ${subjectOf([resolve(change.other)])}`;
    case "insert":
      return `Insert "${change.value}" ${change.place} it`;
    case "offset":
      return `Shift by ${change.x}, ${change.y} px`;
  }
}

function progressOf({ id, status, comment, route, run, reason, answer, files, costUsd, shared, check }: Request): Progress {
  return { id, status, comment, route, run, reason, answer, files, costUsd, shared, check };
}

/** Returns `window.__s2c`. Its promises resolve when their items are settled, the DOM check included. */
export function scripting(overlay: Overlay, desk: Desk) {
  const { selection } = overlay;
  const { ledger, batch } = desk;
  const send = async (...drafts: Parameters<Desk["send"]>[0]): Promise<Progress[]> => (await desk.send(drafts)).map(progressOf);
  const draft = (comment: string, kind?: "ask") => desk.draft(selection.elements, { comment, kind, all: selection.scope === "all" });

  return {
    open: (): void => overlay.setMode("pick"),
    close: (): void => overlay.setMode("closed"),

    select(locators: Locator | Locator[], scope: Scope = "one"): void {
      const elements = [locators].flat().map(resolve);
      overlay.setMode("pick");
      selection.set(elements, scope);
    },

    /** Adds a comment on the selection to the batch. */
    comment: (text: string): void => batch.add(draft(text)),

    /** Sends a comment on the selection, or with none, the batch. */
    send: (text?: string): Promise<Progress[]> => (text === undefined ? send(...batch.take()) : send(draft(text))),

    ask: async (question: string): Promise<Progress | undefined> => (await send(draft(question, "ask")))[0],

    /** Makes a change to each selected element, with no model. */
    async edit(change: ScriptedChange): Promise<Progress> {
      const resolved = change.op === "move" ? { ...change, other: resolve(change.other) } : change;
      const edits = selection.elements.map((target) => ({ ...resolved, target, all: selection.scope === "all" }));
      const comment = commentOn(change);
      return progressOf(await desk.submit({ comment, edits }));
    },

    /** Takes back a run: by default, this page's last. */
    undo: (run?: string): Promise<boolean> => (run ? desk.link.undo(run) : desk.undoLast()),

    async settled(): Promise<Progress[]> {
      await ledger.until(() => ledger.requests.every(isSettled));
      return ledger.requests.map(progressOf);
    },

    state: () => ({
      mode: overlay.mode,
      connection: ledger.connection,
      selection: selection.elements.map((element) => subjectOf([element])),
      scope: selection.scope,
      batch: batch.drafts.map(({ item }) => item.comment),
      items: ledger.requests.map(progressOf),
      undone: ledger.undone,
      conflicts: ledger.conflicts,
      spentUsd: ledger.budget?.spentUsd ?? 0,
    }),
  };
}
