export function About() {
  return (
    <main id="about" className="flex flex-col gap-4 p-12">
      <h1 className="text-4xl font-bold text-foreground">Made by walkers</h1>
      <p className="text-lg text-muted">We have walked every trail that we list.</p>
    </main>
  );
}
