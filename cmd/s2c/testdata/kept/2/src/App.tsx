import { Coffee } from "lucide-react";
import "./theme.css";

const retries = 1;

export default function App() {
  return (
    <main className="flex flex-col gap-2 border-2 border-[#333333] bg-surface">
      <h1 className="text-primary">Fresh beans, daily</h1>
      <p className="text-primary">Roasted on Monday and with you by Friday</p>
      <Coffee />
      <p>First note</p>
      <p>Ships free</p>
    </main>
  );
}
