// React and Vue keep references to their text nodes, so a preview changes a node's data and never the nodes.

import type { Preview } from "../core/overlay";

/** Ends previewed text, unseen. It tells the preview from the same words written by the framework. */
export const previewMark = "\u2060";

/** Returns the text nodes that hold all of an element's text, or none when markup runs through it. */
export function textNodesOf(element: Element): Text[] {
  const nodes = [...element.childNodes];
  const hasText = (node: Node): boolean => !(node instanceof Comment) && Boolean(node.textContent?.trim());
  const run = nodes.slice(nodes.findIndex(hasText), nodes.findLastIndex(hasText) + 1);
  return run.some((node) => node instanceof Element) ? [] : run.filter((node) => node instanceof Text);
}

export function retext(element: Element, text: string): Preview {
  const nodes = textNodesOf(element);
  const whole = nodes.map((node) => node.data).join("");
  const spaced = whole.slice(0, whole.length - whole.trimStart().length) + text + previewMark + whole.slice(whole.trimEnd().length);
  const parts = nodes.map((node, index) => ({ node, real: node.data, shown: index === 0 ? spaced : previewMark }));
  const hide = (): void => {
    for (const { node, real, shown } of parts) if (node.data === shown) node.data = real;
  };
  return {
    show() {
      if (!parts.every(({ node, real, shown }) => node.isConnected && [real, shown].includes(node.data))) return hide();
      for (const { node, shown } of parts) if (node.data !== shown) node.data = shown;
    },
    hide,
  };
}
