import { createRoot } from "react-dom/client";
import { App } from "./App";
import "./index.css";

const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => document.documentElement.classList.toggle("dark", dark.matches);
dark.addEventListener("change", followTheme);
followTheme();

createRoot(document.getElementById("root")!).render(<App />);
