// A player's results as a file on their own device.

/** A row for each puzzle that has been solved. No field can hold a comma or a quote. @param {Card[]} cards */
function resultsCsv(cards) {
  const rows = cards.flatMap((card) => {
    const result = savedFor(card)?.result;
    return result ? [[card.id, card.level, card.effort, result.seconds, result.hints, result.mistakes]] : [];
  });
  const header = ["id", "level", "effort", "seconds", "hints", "mistakes"];
  return [header, ...rows].map((row) => `${row.join(",")}\n`).join("");
}

/** @param {Card[]} cards */
function saveResults(cards) {
  const href = URL.createObjectURL(new Blob([resultsCsv(cards)], { type: "text/csv" }));
  html(null, "a", { href, download: "results.csv" }).click();
}
