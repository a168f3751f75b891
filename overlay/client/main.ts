import { Api } from "./core/api";
import base from "./core/base.css";
import { type Mode, Overlay } from "./core/overlay";
import { load, save } from "./core/stored";
import { installDirect } from "./direct/index";
import { Studio } from "./direct/studio";
import { installPen } from "./pen/index";
import { scripting } from "./script";
import { bubbles } from "./ui/bubbles";
import { Composer } from "./ui/composer";
import { Dock } from "./ui/dock";
import dockStyles from "./ui/dock.css";
import { installKeyboard } from "./ui/keyboard";
import { Picker } from "./ui/picker";
import pickerStyles from "./ui/picker.css";
import { Popover } from "./ui/popover";
import { Desk } from "./work/desk";

function start(): void {
  const token = document.querySelector<HTMLElement>("script[data-s2c-token]")?.dataset.s2cToken ?? "";
  const api = new Api(import.meta.url, token);
  const desk = new Desk(api);
  const overlay = new Overlay(api, (gesture) => desk.submit(gesture));
  const { surface } = overlay;
  for (const css of [base, pickerStyles, dockStyles]) surface.addStyles(css);

  const picker = new Picker(overlay);
  const dock = new Dock(overlay, desk);
  const composer = new Composer(overlay, desk);
  const popover = new Popover(overlay, composer, [dock.element]);
  surface.root.append(bubbles(overlay, desk.ledger, [dock.element, popover.element]), popover.element, dock.element);
  installKeyboard({ overlay, desk, picker, composer, dock });
  const studio = new Studio(overlay);
  installDirect(studio);
  const pen = installPen(studio, desk, dock);

  overlay.setMode(load<Mode>("mode", "closed"));
  overlay.changed.on(() => save("mode", overlay.mode));
  Object.assign(window, { __s2c: { ...scripting(overlay, desk), pen } });
}

// A frame of the app's own would show a second dock. In another origin's frame, such as an editor's preview, it is the only one.
if (!frameElement && !("__s2c" in window)) start();
