"use client";

import { useState } from "react";

export function PlanButton() {
  const [walks, setWalks] = useState(0);
  return (
    <button id="plan" type="button" className="button" data-walks={walks} onClick={() => setWalks(walks + 1)}>
      Plan a walk
    </button>
  );
}
