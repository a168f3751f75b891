import { isPageDark } from "../core/color";
import type { Overlay } from "../core/overlay";
import { Signal } from "../core/signal";
import type { Theme } from "../protocol";

/** The project's theme, fetched ahead so that a gesture never waits for it. */
export class Tokens {
  readonly changed = new Signal();
  theme: Theme = { colors: [], radii: [], fontSizes: [], spacings: [], step: 1 };

  constructor(overlay: Overlay) {
    let dark = false;
    const refresh = async (): Promise<void> => {
      if (!overlay.editing || overlay.busy) return;
      dark = isPageDark();
      // The dock shows when the server is away, and until it is back the last theme will do.
      const theme = await overlay.api.post("theme", { dark }).catch(() => this.theme);
      if (JSON.stringify(theme) === JSON.stringify(this.theme)) return;
      this.theme = theme;
      this.changed.emit();
    };
    overlay.changed.on(refresh);
    overlay.layout.on(() => overlay.editing && isPageDark() !== dark && refresh());
    overlay.selection.changed.on(refresh);
  }
}
