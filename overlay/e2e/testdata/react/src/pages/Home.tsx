import { useRef, useState } from "react";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { Sheet } from "../components/Sheet";
import { trails } from "../trails";

export function Home() {
  const plan = useRef<HTMLDialogElement>(null);
  const [isJoining, setJoining] = useState(false);

  return (
    <main className="flex flex-col gap-8 p-12">
      <section id="hero" className="relative flex flex-col gap-4 rounded-2xl border border-border bg-card p-8">
        <h1 className="text-4xl font-bold text-foreground">Find your next trail</h1>
        <p id="lead" className="text-lg text-muted">Quiet walks near you, mapped by people who know them.</p>
        <div id="actions" className="flex gap-3">
          <Button id="plan" onClick={() => plan.current?.showModal()}>Plan a walk</Button>
          <Button id="join" onClick={() => setJoining(true)}>Join the club</Button>
        </div>
        <span id="badge" className="absolute top-6 right-6 rounded-full bg-accent px-3 py-1 text-xs font-semibold text-black">New maps</span>
      </section>
      <section id="cards" className="flex gap-6">
        {trails.map((trail) => (
          <Card key={trail.name} name={trail.name} summary={trail.summary} />
        ))}
      </section>
      <ul id="facts" className="flex gap-4">
        <li className="text-sm text-muted">Free to use</li>
        <li className="text-sm text-muted">Works offline</li>
        <li className="text-sm text-muted">Updated weekly</li>
      </ul>
      <dialog id="modal" ref={plan} className="m-auto w-96 rounded-2xl bg-card p-8 text-foreground backdrop:bg-black/40">
        <h2 className="text-xl font-semibold">Pick a day</h2>
        <form method="dialog" className="mt-4 flex gap-3">
          <input aria-label="Day" className="min-w-0 rounded-lg border border-border px-3 py-2" />
          <button className="text-sm text-primary">Done</button>
        </form>
      </dialog>
      {isJoining && <Sheet onClose={() => setJoining(false)} />}
    </main>
  );
}
