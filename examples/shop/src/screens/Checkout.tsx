import { Lock, Truck } from "lucide-react";
import { Button } from "../components/Button";
import { Footer } from "../components/Footer";
import { Header } from "../components/Header";
import { SummaryRow } from "../components/SummaryRow";

export function Checkout() {
  return (
    <div className="mx-auto flex max-w-300 flex-col bg-background">
      <Header />
      <main className="flex flex-col items-center gap-8 p-16">
        <div className="flex flex-col items-center gap-3">
          <h1 className="text-4xl font-bold text-foreground">Almost brewing</h1>
          <p className="text-base text-muted-foreground">Check your order, and we will warm up the roaster.</p>
        </div>
        <section className="flex w-120 flex-col gap-6 rounded-lg border border-border bg-card p-8">
          <h2 className="text-xl font-semibold text-foreground">Order summary</h2>
          <div className="flex flex-col gap-3">
            <SummaryRow label="First Light, 2 bags" amount="$38.00" />
            <SummaryRow label="Red Ridge, 1 bag" amount="$17.00" />
            <SummaryRow label="Shipping" amount="$4.00" />
          </div>
          <div className="flex items-center justify-between border-t border-border pt-6">
            <span className="text-lg font-semibold text-foreground">Total</span>
            <span className="text-2xl font-bold text-foreground">$59.00</span>
          </div>
          <div className="flex items-center gap-3 rounded-lg bg-muted p-4">
            <Truck className="size-5 text-primary" />
            <p className="text-sm text-foreground">Arrives on Thursday, in a letterbox-sized parcel.</p>
          </div>
          <Button href="#home" icon={Lock}>
            Pay
          </Button>
        </section>
      </main>
      <Footer />
    </div>
  );
}
