import { instancesOf } from "../core/describe";
import { fill, h } from "../core/dom";
import type { ElementEdit, Overlay } from "../core/overlay";
import { label } from "./marks";
import { Outbox } from "./outbox";
import { Tokens } from "./tokens";
import type { Proposal, Tool } from "./tool";

const noticeTime = 4000;

/** What the gestures share. */
export class Studio {
  readonly overlay: Overlay;
  readonly tokens: Tokens;
  readonly outbox: Outbox;
  /** Holds the guides and labels of the gesture in progress. */
  readonly marks = h("div", { class: "marks" });
  readonly #notices = h("div");

  constructor(overlay: Overlay) {
    this.overlay = overlay;
    this.tokens = new Tokens(overlay);
    this.outbox = new Outbox(overlay, this.tokens);
    this.outbox.dropped.on((reason) => this.notify(reason));
    overlay.layer.append(this.marks, this.#notices);
  }

  /** Makes a gesture that needs no motion, such as a delete. */
  act(tool: Tool<void>, elements = this.overlay.selection.elements): void {
    const forAll = this.overlay.selection.scope === "all";
    this.outbox.whenReady(elements, (found) => {
      const element = found.at(-1);
      if (element) this.outbox.send(scoped(tool({ element, elements: found, theme: this.tokens.theme })(), forAll));
    });
  }

  /** Says why a gesture did nothing. */
  notify(text: string): void {
    const notice = label("notice", { x: innerWidth / 2, y: 32 }, text);
    fill(this.#notices, notice);
    this.overlay.announce(text);
    setTimeout(() => notice.remove(), noticeTime);
  }
}

/** Widens a proposal to all instances of its elements, when that is wanted. Each markup is then edited once. */
export function scoped(proposal: Proposal, forAll: boolean): Proposal {
  if (!forAll) return proposal;
  // The order of a list's items belongs to its data, and not to the markup that they share.
  const isShared = (edit: ElementEdit): boolean => {
    const instances = instancesOf(edit.target);
    return instances.length > 1 && !(edit.op === "move" && instances.includes(edit.other));
  };
  const edits = proposal.edits
    .map((edit): ElementEdit => (isShared(edit) ? { ...edit, all: true } : edit))
    .filter((edit, index, all) => !edit.all || !all.slice(0, index).some(({ target }) => target !== edit.target && instancesOf(target).includes(edit.target)));
  return { ...proposal, edits, comment: edits.some((edit) => edit.all) ? `${proposal.comment}, in all instances` : proposal.comment };
}
