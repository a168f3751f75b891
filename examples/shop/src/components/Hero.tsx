import { ArrowRight, Coffee } from "lucide-react";
import { Button } from "./Button";

export function Hero() {
  return (
    <section className="flex items-center gap-16 p-16">
      <div className="flex flex-1 flex-col items-start gap-6">
        <p className="text-sm font-semibold text-primary">New harvest, just landed</p>
        <h1 className="text-6xl leading-none font-bold text-foreground">Slow mornings deserve good coffee</h1>
        <p className="text-lg leading-normal text-muted-foreground">
          Single-origin coffee from farms we know, roasted on Monday and at your door by Thursday.
        </p>
        <Button href="#coffees" icon={ArrowRight}>
          Find your coffee
        </Button>
      </div>
      <div className="flex size-96 items-center justify-center rounded-full bg-muted">
        <div className="flex size-64 items-center justify-center rounded-full bg-primary">
          <Coffee className="size-28 text-primary-foreground" />
        </div>
      </div>
    </section>
  );
}
