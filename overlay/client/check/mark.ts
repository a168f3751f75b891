// A mark finds an element again after an edit or a reload. A reference to the node would not do, as
// frameworks reuse nodes for other items of a list; nor would a stamp, which changes with its file.

import { ancestorsOf, textOf } from "../core/describe";
import { childrenOf } from "../core/dom";

/** One level of the way down from the body. */
interface Step {
  tag: string;
  classes: string;
  index: number;
  /** Hashes of the labels of the element and its siblings. */
  row: number[];
}

export type Mark = Step[];

/** FNV-1a. */
export function hash(text: string): number {
  let sum = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) sum = Math.imul(sum ^ text.charCodeAt(i), 0x01000193);
  return sum >>> 0;
}

/** Tells an element from its siblings: by its text, or with none, by the picture that it shows. */
export function labelOf(element: Element): string {
  const picture = (): string => (element.querySelector("img") ?? element).getAttribute("src")?.slice(-200) ?? "";
  return `${element.localName} ${textOf(element) || picture()}`.trim();
}

function rowOf(elements: Element[]): number[] {
  return elements.map((element) => hash(labelOf(element)));
}

export function markOf(element: Element): Mark {
  return [element, ...ancestorsOf(element)].slice(0, -1).toReversed().map((level) => {
    const siblings = childrenOf(level.parentElement);
    return { tag: level.localName, classes: level.getAttribute("class") ?? "", index: siblings.indexOf(level), row: rowOf(siblings) };
  });
}

function descend(parent: Element, { tag, classes, index, row }: Step): Element | undefined {
  const children = childrenOf(parent);
  const now = rowOf(children);
  const placesIn = (labels: number[]): number[] => [...labels.keys()].filter((i) => labels[i] === row[index]);
  const [were, are] = [placesIn(row), placesIn(now)];
  if (were.length === are.length) return children[are[were.indexOf(index)] ?? -1];
  if (now.length === row.length && children[index]?.localName === tag) return children[index];
  const reworded = children.filter((child, i) => !row.includes(now[i] ?? 0) && child.localName === tag && (child.getAttribute("class") ?? "") === classes);
  return reworded.length === 1 ? reworded[0] : undefined;
}

export function find(mark: Mark): Element | undefined {
  return mark.reduce<Element | undefined>((parent, step) => parent && descend(parent, step), document.body);
}

export function parentOf(mark: Mark): Mark {
  return mark.slice(0, -1);
}

/** Reports whether an element still says what it said when it was marked. */
export function isAsMarked(element: Element, mark: Mark): boolean {
  const step = mark.at(-1);
  return element.isConnected && (!step || step.row[step.index] === hash(labelOf(element)));
}
