export const trails = [
  { name: "Mossy Ridge", summary: "Four hours through old forest." },
  { name: "Heron Lake", summary: "A flat loop along the water." },
  { name: "Copper Pass", summary: "A steep climb to wide views." },
];
