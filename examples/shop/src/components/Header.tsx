import { Flame, ShoppingBag } from "lucide-react";

export function Header() {
  return (
    <header className="flex items-center justify-between border-b border-border px-16 py-5">
      <a href="#home" className="flex items-center gap-2">
        <Flame className="size-6 text-primary" />
        <span className="text-lg font-bold text-foreground">Ember Roasters</span>
      </a>
      <nav className="flex items-center gap-8">
        <a href="#coffees" className="text-sm font-medium text-muted-foreground">
          Coffees
        </a>
        <a href="#visit" className="text-sm font-medium text-muted-foreground">
          Visit us
        </a>
        <a href="#checkout" className="flex items-center gap-2 rounded-lg bg-muted px-4 py-2">
          <ShoppingBag className="size-4 text-foreground" />
          <span className="text-sm font-semibold text-foreground">Your bag</span>
        </a>
      </nav>
    </header>
  );
}
