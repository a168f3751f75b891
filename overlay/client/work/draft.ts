import { find, isAsMarked, type Mark, markOf } from "../check/mark";
import { clip, currentRoute, describe, textOf } from "../core/describe";
import type { Ink, Item } from "../protocol";
import { newId } from "./ledger";

/** An item that is yet to be sent. */
export interface Draft {
  item: Item;
  subject: string;
  marks: Mark[];
}

export interface Note {
  comment: string;
  kind?: "ask";
  screenshot?: string;
  all?: boolean;
  ink?: Ink;
}

/** Names elements in a few words. */
export function subjectOf([first, ...others]: readonly Element[]): string {
  if (!first || others.length > 0) return `${others.length + 1} elements`;
  // The rendered text has a break between blocks, where the nodes' own runs on.
  const text = first instanceof HTMLElement && first.childElementCount > 0 ? first.innerText.replace(/\s+/g, " ").trim() : textOf(first);
  const start = clip(text, 28).trim();
  return text ? `${first.localName} “${start}${start === text ? "" : "…"}”` : first.localName;
}

export function draftOf(elements: readonly Element[], note: Note): Draft {
  const [main, ...also] = elements.map(describe);
  if (!main) throw new Error("nothing is selected");
  const item = { ...main, ...note, also, id: newId(), url: location.href, pickedAt: new Date().toISOString() };
  return { item, subject: subjectOf(elements), marks: elements.map(markOf) };
}

/** Describes a draft's elements anew, as their stamps may have changed. Unless all are plainly the same ones, it returns nothing. */
export function refreshed({ item, marks }: Draft): Draft | undefined {
  const elements = marks.flatMap((mark) => {
    const element = find(mark);
    return element && isAsMarked(element, mark) ? [element] : [];
  });
  if (item.route !== currentRoute() || elements.length < marks.length) return undefined;
  const { id, comment, kind, screenshot, all, ink } = item;
  const fresh = draftOf(elements, { comment, kind, screenshot, all, ink });
  return { ...fresh, item: { ...fresh.item, id } };
}
