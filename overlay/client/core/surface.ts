import { isPageDark } from "./color";
import { childrenOf, h, hostTag } from "./dom";

/** The overlay's place in the document: a shadow root whose one child fills the viewport, in the top layer. */
export class Surface {
  readonly host = document.createElement(hostTag);
  readonly shadow = this.host.attachShadow({ mode: "open" });
  readonly root = h("div", { class: "root", attrs: { popover: "manual" } });

  constructor() {
    // Utilities that space or divide an element's children pass over hidden ones. Our own CSS shows it.
    this.host.hidden = true;
    this.shadow.append(this.root);
  }

  /** A constructed sheet is allowed where a CSP forbids <style>. */
  addStyles(css: string): void {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    this.shadow.adoptedStyleSheets = [...this.shadow.adoptedStyleSheets, sheet];
  }

  /** Keeps the overlay in the document and in its theme. All that is outside a modal dialog is inert, so to be used it moves in. */
  settle(enterDialogs: boolean): void {
    const dialog = enterDialogs ? topDialog() : undefined;
    const parent = dialog ?? document.documentElement;
    if (this.host.parentNode !== parent) {
      // Not last, since rules for a dialog's last child are common.
      parent.insertBefore(this.host, dialog ? (childrenOf(dialog).at(-1) ?? null) : null);
    }
    if (!this.root.matches(":popover-open")) this.root.showPopover();
    this.root.classList.toggle("dark", isPageDark());
  }
}

/** Of several modal dialogs, only the top one can be hit. */
export function topDialog(): Element | undefined {
  const dialogs = [...document.querySelectorAll("dialog:modal")];
  return dialogs.findLast((dialog) => document.elementsFromPoint(0, 0).includes(dialog)) ?? dialogs.at(-1);
}
