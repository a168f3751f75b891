// Each comparison's range input says where its two images meet.
for (const range of document.querySelectorAll<HTMLInputElement>(".stage input")) {
  range.addEventListener("input", (): void => range.parentElement?.style.setProperty("--at", `${range.value}%`));
}
