/** Adds direct manipulation to the overlay. */
export function installDirect(overlay: unknown): void {
  void overlay;
}
