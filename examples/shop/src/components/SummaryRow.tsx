interface SummaryRowProps {
  label: string;
  amount: string;
}

export function SummaryRow({ label, amount }: SummaryRowProps) {
  return (
    <div className="flex items-center justify-between">
      <span className="text-base text-muted-foreground">{label}</span>
      <span className="text-base font-medium text-foreground">{amount}</span>
    </div>
  );
}
