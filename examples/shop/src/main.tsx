import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import "./index.css";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function followSystemTheme() {
  document.documentElement.classList.toggle("dark", prefersDark.matches);
}

followSystemTheme();
prefersDark.addEventListener("change", followSystemTheme);

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
