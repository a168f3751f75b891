import type { ComponentProps } from "react";

export function Button({ children, ...props }: ComponentProps<"button">) {
  return (
    <button className="rounded-lg bg-primary px-4 py-2 text-sm font-semibold text-card" {...props}>
      {children}
    </button>
  );
}
