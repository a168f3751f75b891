// The keys that act on the selection.

import { childrenOf } from "../core/dom";
import { isTyping } from "../core/input";
import { subjectOf } from "../work/draft";
import { bookmarkAll } from "./bookmark";
import { isContainer } from "./drop";
import { isOutOfFlow, outermost } from "./geometry";
import { moveTo, stepTool } from "./move";
import { arrows, nudge } from "./nudge";
import { offsetTool } from "./offset";
import type { Studio } from "./studio";
import { editText, textHolderOf } from "./text";

export function deleteSelection(studio: Studio): void {
  studio.act(({ elements }) => () => {
    const targets = outermost(elements);
    return { comment: `Delete ${subjectOf(targets)}`, edits: targets.map((target) => ({ op: "delete", target })) };
  });
  studio.overlay.selection.set([]);
}

/** Returns the handler of the keys, which reports whether it took one. */
export function commands(studio: Studio): (event: KeyboardEvent) => boolean {
  const { overlay } = studio;
  let cut: (() => Element[] | undefined) | undefined;
  // Any edit may give the nodes of what was cut to other content.
  overlay.api.activity.on((activity) => {
    if (activity.kind === "sync" || activity.kind === "undone") cut = undefined;
  });

  const paste = (targets: Element[], beside: Element): void => {
    cut = undefined;
    studio.act(({ element, elements }) => () => {
      const isEmpty = isContainer(element) && childrenOf(element).length === 0;
      return moveTo({ place: isEmpty ? "into" : "after", other: element }, outermost(elements.slice(0, -1)));
    }, [...targets, beside]);
  };

  return (event) => {
    const { elements } = overlay.selection;
    const element = elements.at(-1);
    const [focused] = event.composedPath();
    const inComment = focused instanceof HTMLTextAreaElement && focused.matches(".composer textarea");
    if (!element || event.altKey || event.isComposing || (inComment ? focused.value !== "" : isTyping(event))) return false;
    const onControl = focused instanceof Element && focused.getRootNode() === overlay.surface.shadow && !inComment && !focused.matches(".handle");
    if (onControl && !overlay.tools.contains(focused)) return false;
    const command = event.ctrlKey || event.metaKey;
    const pasted = command && event.key === "v" ? cut?.() : undefined;

    if (arrows[event.key]) {
      if (event.shiftKey || isOutOfFlow(element)) nudge(studio, event, offsetTool);
      else nudge(studio, event, stepTool, 1);
    } else if (event.key === "Enter" && !onControl && !command && !event.shiftKey && textHolderOf(element)) {
      editText(studio);
    } else if (!event.repeat && (event.key === "Delete" || (event.key === "Backspace" && (command || !inComment)))) {
      // One Backspace too many in a comment must not delete what it is about.
      deleteSelection(studio);
    } else if (command && event.key === "x") {
      cut = bookmarkAll(elements);
      studio.notify(`Select where ${subjectOf(elements)} should go, and paste.`);
    } else if (pasted) {
      paste(pasted, element);
    } else {
      return false;
    }
    event.preventDefault();
    return true;
  };
}
