import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import s2c from "./vite.s2c.ts";

export default defineConfig({
  plugins: [s2c(), react(), tailwindcss()],
});
