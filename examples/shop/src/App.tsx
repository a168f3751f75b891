import { useSyncExternalStore } from "react";
import { Checkout } from "./screens/Checkout";
import { Home } from "./screens/Home";

function onHashChange(notify: () => void) {
  addEventListener("hashchange", notify);
  return () => removeEventListener("hashchange", notify);
}

export function App() {
  const hash = useSyncExternalStore(onHashChange, () => location.hash);
  return hash === "#checkout" ? <Checkout /> : <Home />;
}
