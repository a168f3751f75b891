import { redirect } from "next/navigation";
import { PlanButton } from "./PlanButton";
import { trails } from "./trails";

async function join() {
  "use server";
  redirect("/about");
}

export default function Home() {
  return (
    <main className="page">
      <section id="hero" className="hero">
        <h1 className="title">Find your next trail</h1>
        <p id="lead" className="lead">Quiet walks near you, mapped by people who know them.</p>
        <form id="actions" className="actions" action={join}>
          <PlanButton />
          <button id="join" className="button">Join the club</button>
        </form>
      </section>
      <section id="cards" className="cards">
        {trails.map((trail) => (
          <article key={trail.name} className="card">
            <h3 className="name">{trail.name}</h3>
            <p className="summary">{trail.summary}</p>
          </article>
        ))}
      </section>
    </main>
  );
}
