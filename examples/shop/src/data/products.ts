import { Cherry, Citrus, Leaf, type LucideIcon } from "lucide-react";

export interface Product {
  name: string;
  origin: string;
  notes: string;
  price: string;
  icon: LucideIcon;
  tint: string;
}

export const products: Product[] = [
  {
    name: "First Light",
    origin: "Ethiopia",
    notes: "Bergamot, peach and wild honey",
    price: "$19",
    icon: Citrus,
    tint: "bg-honey",
  },
  {
    name: "Red Ridge",
    origin: "Colombia",
    notes: "Black cherry, cocoa and panela",
    price: "$17",
    icon: Cherry,
    tint: "bg-berry",
  },
  {
    name: "Night Garden",
    origin: "Sumatra",
    notes: "Cedar, molasses and sweet spice",
    price: "$18",
    icon: Leaf,
    tint: "bg-sage",
  },
];
