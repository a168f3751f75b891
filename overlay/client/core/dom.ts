import { type Handlers, listen } from "./input";

/** A string becomes a text node, never markup. */
export type Child = Node | string | false | null | undefined;

export interface Props {
  class?: string;
  /** An attribute that is false or undefined is left out. */
  attrs?: Record<string, string | boolean | undefined>;
  on?: Handlers;
}

/** Builds an element. Set styles through its `style`, as a strict CSP forbids the attribute. */
export function h<K extends keyof HTMLElementTagNameMap>(tag: K, props: Props = {}, ...children: Child[]): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  if (props.class) element.className = props.class;
  for (const [name, value] of Object.entries(props.attrs ?? {})) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  if (props.on) listen(element, props.on);
  fill(element, ...children);
  return element;
}

export function svg<K extends keyof SVGElementTagNameMap>(tag: K, attrs: Record<string, string> = {}): SVGElementTagNameMap[K] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attrs)) element.setAttribute(name, value);
  return element;
}

/** Replaces an element's children. */
export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

/** Lays an absolutely positioned element of the layer over a rectangle of the viewport. */
export function cover(element: HTMLElement, rect: { x: number; y: number; width: number; height: number }): void {
  Object.assign(element.style, { left: `${rect.x}px`, top: `${rect.y}px`, width: `${rect.width}px`, height: `${rect.height}px` });
}

export const hostTag = "s2c-overlay";

/** Reports whether an element is content of the page. */
export function isContent(element: Element): boolean {
  return !element.matches(`${hostTag}, head, script, style, link, template, noscript, nextjs-portal, next-route-announcer, vite-error-overlay`);
}

export function childrenOf(element: Element | null): Element[] {
  return [...(element?.children ?? [])].filter(isContent);
}
