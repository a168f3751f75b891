import { Plus } from "lucide-react";
import type { Product } from "../data/products";
import { Button } from "./Button";

export function ProductCard({ name, origin, notes, price, icon: Icon, tint }: Product) {
  return (
    <article className="flex flex-1 flex-col gap-5 rounded-lg border border-border bg-card p-5">
      <div className={`flex h-44 flex-col items-center justify-center gap-3 rounded-lg ${tint}`}>
        <Icon className="size-14 text-ink" />
        <span className="text-sm font-semibold text-ink">{origin}</span>
      </div>
      <div className="flex flex-col gap-1">
        <h3 className="text-xl font-semibold text-foreground">{name}</h3>
        <p className="text-sm text-muted-foreground">{notes}</p>
      </div>
      <div className="flex items-center justify-between">
        <span className="text-2xl font-bold text-foreground">{price}</span>
        <Button href="#checkout" icon={Plus}>
          Add to bag
        </Button>
      </div>
    </article>
  );
}
