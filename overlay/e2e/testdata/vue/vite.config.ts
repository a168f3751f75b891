import vue from "@vitejs/plugin-vue";
import { defineConfig } from "vite";
import s2c from "./vite.s2c.ts";

export default defineConfig({
  plugins: [s2c(), vue()],
});
