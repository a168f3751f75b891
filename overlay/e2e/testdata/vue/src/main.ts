import { createApp } from "vue";
import App from "./App.vue";
import "./style.css";

const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => document.documentElement.classList.toggle("dark", dark.matches);
dark.addEventListener("change", followTheme);
followTheme();

createApp(App).mount("#root");
