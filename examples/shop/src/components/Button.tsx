import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface ButtonProps {
  href: string;
  icon: LucideIcon;
  children: ReactNode;
}

export function Button({ href, icon: Icon, children }: ButtonProps) {
  return (
    <a href={href} className="flex items-center justify-center gap-2 rounded-lg bg-primary px-5 py-3 hover:opacity-90">
      <span className="text-sm font-semibold text-primary-foreground">{children}</span>
      <Icon className="size-4 text-primary-foreground" />
    </a>
  );
}
