// Direct manipulation. Start at tool.ts: a gesture is a tool that a session runs, and its edits leave by the outbox.

import { iconButton } from "../core/controls";
import { glyph, icon } from "../core/icons";
import { ColorPicker } from "./colors";
import { commands, deleteSelection } from "./commands";
import css from "./direct.css";
import { Handles } from "./handles";
import { dragTool } from "./move";
import { isUndo } from "./nudge";
import { trackPress } from "./pointer";
import type { Studio } from "./studio";
import { editText, textHolderOf } from "./text";

const letter = "M3.5 5V3.5h9V5M8 3.5v9M6.2 12.5h3.6";

/** Adds handles, dragging, editing in place and the colour picker to the overlay's selection. */
export function installDirect(studio: Studio): void {
  const { overlay } = studio;
  overlay.surface.addStyles(css);
  const handles = new Handles(studio);
  const colors = new ColorPicker(studio);
  const takeCommand = commands(studio);

  const textButton = iconButton("Edit text", glyph(letter), () => editText(studio));
  overlay.tools.append(textButton, colors.toggle, iconButton("Delete", icon("trash"), () => deleteSelection(studio)), colors.panel);
  overlay.selection.changed.on(() => {
    textButton.disabled = !overlay.selection.elements.some(textHolderOf);
  });

  /** Returns the element that a pointer is on: a selected one, or else the innermost. */
  const heldBy = (event: MouseEvent): Element | undefined => {
    const element = overlay.elementAt(event.clientX, event.clientY);
    return element && (overlay.selection.elements.findLast((selected) => selected.contains(element)) ?? element);
  };

  overlay.input.claim({
    pointerdown(event) {
      studio.outbox.catchUp();
      const element = event.composedPath()[0] === overlay.shield && !overlay.busy ? heldBy(event) : undefined;
      if (element && element !== document.body && event.pointerType !== "touch") {
        trackPress(studio, event, { tool: dragTool, element, cursor: "grabbing", threshold: 4 });
      }
      return false;
    },
    dblclick(event) {
      const [target] = event.composedPath();
      const onPage = target === overlay.shield || (target instanceof Element && target.matches(".handle.spacing"));
      if (!onPage || overlay.busy || overlay.selection.elements.length === 0) return false;
      editText(studio);
      return true;
    },
    keydown(event) {
      if (overlay.mode !== "pick" || overlay.busy) return false;
      studio.outbox.catchUp();
      return (isUndo(event) && studio.outbox.recall()) || handles.takeKey(event) || colors.takeKey(event) || takeCommand(event);
    },
  });
}
