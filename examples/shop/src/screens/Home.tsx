import { Footer } from "../components/Footer";
import { Header } from "../components/Header";
import { Hero } from "../components/Hero";
import { ProductCard } from "../components/ProductCard";
import { products } from "../data/products";

export function Home() {
  return (
    <div className="mx-auto flex max-w-300 flex-col bg-background">
      <Header />
      <Hero />
      <section id="coffees" className="flex flex-col gap-8 px-16 pb-20">
        <div className="flex flex-col gap-2">
          <h2 className="text-3xl font-bold text-foreground">On the roaster this week</h2>
          <p className="text-base text-muted-foreground">Whole beans in 250 g bags, sealed the day they cool.</p>
        </div>
        <div className="flex gap-6">
          {products.map((product) => (
            <ProductCard key={product.name} {...product} />
          ))}
        </div>
      </section>
      <Footer />
    </div>
  );
}
