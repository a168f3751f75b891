export function Card({ name, summary }: { name: string; summary: string }) {
  return (
    <article className="flex w-64 flex-col gap-2 rounded-xl border border-border bg-card p-6">
      <h3 className="text-lg font-semibold text-foreground">{name}</h3>
      <p className="text-sm text-muted">{summary}</p>
    </article>
  );
}
