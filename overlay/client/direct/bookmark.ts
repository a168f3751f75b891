// After an edit, a framework may have replaced an element's node, or reused it for a neighbour's content.

import { ancestorsOf, textOf } from "../core/describe";
import { childrenOf } from "../core/dom";
import type { ElementEdit } from "../core/overlay";
import { previewMark } from "./retext";

export function signatureOf(element: Element): string {
  return [element.localName, element.getAttribute("class"), element.getAttribute("src"), textOf(element).replaceAll(previewMark, "")].join("\t");
}

function withSignature(tag: string, signature: string): Element | undefined {
  const [only, another] = [...document.getElementsByTagName(tag)].filter((element) => signatureOf(element) === signature);
  return another ? undefined : only;
}

/** Returns what finds an element again below `root` or its successor, by the places of its ancestors. */
function pathFrom(root: Element, element: Element): (from: Element | undefined) => Element | undefined {
  const line = [element, ...ancestorsOf(element)];
  const places = line.slice(0, line.indexOf(root)).map((step) => childrenOf(step.parentElement).indexOf(step));
  return (from) => {
    const found = places.reduceRight((parent, place) => parent && childrenOf(parent)[place], from);
    return found?.localName === element.localName ? found : undefined;
  };
}

/** Reports whether an edit can change what an element's node, or its place, stands for. */
function displaces(edit: ElementEdit, element: Element): boolean {
  if (edit.op !== "move" && edit.op !== "delete" && edit.op !== "insert") return false;
  const touched = edit.op === "move" ? [edit.target, edit.other] : [edit.target];
  return edit.all === true || !touched.every((other) => element.contains(other.parentElement));
}

/** Returns what finds an element once some edits have landed, or nothing when that is not certain. */
export function bookmark(element: Element, edits: ElementEdit[] = []): () => Element | undefined {
  if (!edits.some((edit) => displaces(edit, element))) {
    const follow = pathFrom(document.body, element);
    return () => (element.isConnected ? element : follow(document.body));
  }
  const anchor = [element, ...ancestorsOf(element)].find((other) => withSignature(other.localName, signatureOf(other)));
  if (!anchor) return () => undefined;
  const [signature, follow] = [signatureOf(anchor), pathFrom(anchor, element)];
  return () => follow(withSignature(anchor.localName, signature));
}

/** Like {@link bookmark}, for all of some elements or none. */
export function bookmarkAll(elements: readonly Element[], edits: ElementEdit[] = []): () => Element[] | undefined {
  const bookmarks = elements.map((element) => bookmark(element, edits));
  return () => {
    const found = bookmarks.map((find) => find());
    return found.every((element) => element !== undefined) ? found : undefined;
  };
}
