import { hex } from "../core/color";
import { clip, rectOf, textOf } from "../core/describe";
import { childrenOf, isContent } from "../core/dom";
import { type Measurement, type Rect, stampAttribute } from "../protocol";
import { boxesIn } from "./boxes";
import { find, hash, labelOf, type Mark, parentOf } from "./mark";

/** An element to measure, and for a move, where it goes. */
export interface Target {
  mark: Mark;
  other?: Mark;
  into?: boolean;
  /** For a drawing, the part of the element whose boxes are measured. */
  area?: Rect;
}

const sides = ["top", "right", "bottom", "left"];

const properties = [
  "color", "background-color", "font-size", "font-weight", "row-gap", "column-gap", "width", "height", "display",
  ...sides.flatMap((side) => [`padding-${side}`, `border-${side}-color`, `border-${side}-width`]),
  ...["top-left", "top-right", "bottom-right", "bottom-left"].map((corner) => `border-${corner}-radius`),
];

function stylesOf(element: Element): Record<string, string> {
  const computed = getComputedStyle(element);
  const styles = Object.fromEntries(properties.map((name) => {
    const value = computed.getPropertyValue(name);
    return [name, name.endsWith("color") ? hex(value) : value];
  }));
  return { ...styles, spacing: spacingOf(element) };
}

/** Returns the room between the first two children that show, whatever makes it. */
function spacingOf(element: Element): string {
  const [a, b] = childrenOf(element).slice(0, 20).map((child) => child.getBoundingClientRect()).filter(({ width, height }) => width + height > 0);
  return a && b ? `${Math.max(b.left - a.right, a.left - b.right, b.top - a.bottom, a.top - b.bottom)}px` : "";
}

/** Ends in a hash, so that a long label is short and still tells its element apart. */
function shortLabel(element: Element): string {
  const label = labelOf(element);
  return label.length > 80 ? `${clip(label, 60)}… ${hash(label).toString(36)}` : label;
}

export function measure(target: Target): Measurement {
  const element = find(target.mark);
  const other = target.other && find(target.other);
  const siblings = childrenOf(find(parentOf(target.mark)) ?? null);
  const destination = target.other && (target.into ? other : find(parentOf(target.other)));
  const around: Measurement = {
    found: Boolean(element),
    siblings: siblings.map(shortLabel),
    position: element ? siblings.indexOf(element) : -1,
    other: other ? siblings.indexOf(other) : -1,
    otherSiblings: childrenOf(destination ?? null).map(shortLabel),
  };
  if (!element) return around;
  const rect = rectOf(element);
  const boxes = target.area && boxesIn(element, target.area);
  return { ...around, text: textOf(element), styles: stylesOf(element), rect: { ...rect, x: rect.x + scrollX, y: rect.y + scrollY }, boxes };
}

function rulesOf(sheet: CSSStyleSheet): string {
  try {
    return [...sheet.cssRules].map((rule) => rule.cssText).join("");
  } catch {
    return ""; // it is another origin's
  }
}

function markupOf(node: Node): string {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  if (!isContent(node)) return "";
  const attributes = [...node.attributes].filter(({ name }) => name !== stampAttribute).map(({ name, value }) => `${name}=${value}`);
  return `<${node.localName} ${attributes.join(" ")}>${[...node.childNodes].map(markupOf).join("")}</>`;
}

/** Changes with the page's markup and style sheets, but not with its stamps. */
export function digest(): string {
  return hash(markupOf(document.body) + [...document.styleSheets].map(rulesOf).join("")).toString(36);
}

/** Returns each source file that the page has stamps of, as FILE@VERSION. */
export function shownVersions(): string[] {
  const stamps = [...document.querySelectorAll(`[${stampAttribute}]`)].map((element) => element.getAttribute(stampAttribute) ?? "");
  return [...new Set(stamps.map((stamp) => stamp.replace(/:\d+:\d+(?=@\w+$)/, "")))];
}
