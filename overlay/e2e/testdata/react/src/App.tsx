import { Fragment, useState, type MouseEvent } from "react";
import { About } from "./pages/About";
import { Home } from "./pages/Home";

export function App() {
  const [path, setPath] = useState(location.pathname);

  function follow(event: MouseEvent<HTMLAnchorElement>) {
    event.preventDefault();
    history.pushState(null, "", event.currentTarget.href);
    setPath(location.pathname);
  }

  return (
    <Fragment>
      <nav className="flex items-center gap-6 bg-card px-12 py-4">
        <strong className="text-lg font-bold text-primary">Fernway</strong>
        <a href="/" onClick={follow} className="text-sm text-muted">Trails</a>
        <a href="/about" onClick={follow} className="text-sm text-muted">About</a>
      </nav>
      {path === "/about" ? <About /> : <Home />}
    </Fragment>
  );
}
