import { type Node, type Pick, type Rect, stampAttribute } from "../protocol";
import { isPageDark } from "./color";
import { childrenOf, isContent } from "./dom";

const attributes = ["data-testid", "data-test-id", "aria-label", "role", "name", "type", "placeholder", "alt", "href", "title", "src"];

const styles = [
  "display", "position", "flex-direction", "justify-content", "align-items", "gap", "width", "height", "padding", "margin",
  "color", "background-color", "background-image", "border", "border-radius", "box-shadow", "opacity",
  "font-family", "font-size", "font-weight", "line-height", "letter-spacing", "text-align",
];

const unremarkable = new Set(["", "none", "normal", "auto", "static", "start", "0px", "rgba(0, 0, 0, 0)"]);

export function textOf(element: globalThis.Node): string {
  return (element.textContent ?? "").replace(/\s+/g, " ").trim();
}

/** Cuts a text between code points, as half of one is not valid in JSON. */
export function clip(text: string, length: number): string {
  return Array.from(text.slice(0, 2 * length)).slice(0, length).join("");
}

export function nodeOf(element: Element): Node {
  return {
    tag: element.localName,
    elementId: element.getAttribute("id") ?? "",
    classes: [...element.classList].join(" "),
    text: clip(textOf(element), 160),
    stamp: element.getAttribute(stampAttribute) ?? "",
  };
}

/** Returns the elements that come from the same markup: by stamp, or with none, by tag and classes. */
export function instancesOf(element: Element): Element[] {
  const key = (other: Element): string => other.getAttribute(stampAttribute) ?? other.getAttribute("class") ?? "";
  return [...document.getElementsByTagName(element.localName)].filter((other) => key(other) === key(element));
}

/** Counts the elements that only their place tells from this one. */
function countTwins(element: Element): number {
  const text = textOf(element);
  return [...document.getElementsByTagName(element.localName)].filter((other) => other.classList.value === element.classList.value && textOf(other) === text).length;
}

/** Returns an element's ancestors up to the body, nearest first. */
export function ancestorsOf(element: Element): Element[] {
  const parent = element.parentElement;
  return parent && parent !== document.documentElement ? [parent, ...ancestorsOf(parent)] : [];
}

function selectorOf(element: Element): string {
  const parent = element.parentElement;
  if (!parent || element === document.body) return element.localName;
  const id = element.getAttribute("id");
  if (id) return `#${CSS.escape(id)}`;
  const alike = [...parent.children].filter((other) => other.localName === element.localName);
  const place = alike.length > 1 ? `:nth-of-type(${alike.indexOf(element) + 1})` : "";
  return `${selectorOf(parent)} > ${CSS.escape(element.localName)}${place}`;
}

function pageTexts(): string[] {
  const texts = new Set<string>();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.size < 40 && walker.nextNode()) {
    const text = textOf(walker.currentNode);
    const parent = walker.currentNode.parentElement;
    if (text.length > 2 && text.length <= 160 && parent && isContent(parent)) texts.add(text);
  }
  return [...texts];
}

export function rectOf(element: Element): Rect {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}

/** Says which way an element's neighbours follow each other, if they lie in one row or column with it. */
function flowOf(element: Element): Pick["flow"] {
  const siblings = element.parentElement ? childrenOf(element.parentElement) : [];
  const at = siblings.indexOf(element);
  const boxes = siblings.slice(Math.max(0, at - 1), at + 2).map((sibling) => sibling.getBoundingClientRect());
  const ways = boxes.slice(1).map((next, i): Pick["flow"] => {
    const box = boxes[i] ?? next;
    if (next.top >= box.bottom - 1) return "down";
    if (next.bottom <= box.top + 1) return "up";
    if (next.left >= box.right - 1) return "right";
    return next.right <= box.left + 1 ? "left" : undefined;
  });
  return new Set(ways).size === 1 ? ways[0] : undefined;
}

export function currentRoute(): string {
  return location.pathname + location.search + location.hash;
}

/** Says what the server needs to know to find an element's source. */
export function describe(element: Element): Pick {
  const computed = getComputedStyle(element);
  const instances = instancesOf(element);
  const present = (names: string[], read: (name: string) => string): [string, string][] =>
    names.map((name): [string, string] => [name, clip(read(name), 300)]).filter(([, value]) => value);
  return {
    ...nodeOf(element),
    route: currentRoute(),
    title: document.title,
    selector: selectorOf(element),
    attrs: Object.fromEntries(present(attributes, (name) => element.getAttribute(name) ?? "")),
    styles: Object.fromEntries(present(styles, (name) => computed.getPropertyValue(name)).filter(([, value]) => !unremarkable.has(value))),
    rect: rectOf(element),
    viewport: { w: innerWidth, h: innerHeight, dpr: devicePixelRatio },
    ancestors: ancestorsOf(element).slice(0, 8).map(nodeOf),
    children: childrenOf(element).slice(0, 8).map(nodeOf),
    index: instances.indexOf(element),
    count: instances.length,
    twins: countTwins(element),
    flow: flowOf(element),
    dark: isPageDark(),
    pageTexts: pageTexts(),
  };
}
