export function Footer() {
  return (
    <footer id="visit" className="flex items-center justify-between border-t border-border px-16 py-8">
      <p className="text-sm text-muted-foreground">Roasted by the harbour, one small batch at a time.</p>
      <p className="text-sm font-medium text-foreground">Open Tuesday to Sunday, 8 to 4</p>
    </footer>
  );
}
