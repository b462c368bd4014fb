// Exports a player's results as a CSV file.

/**
 * A row for each solved puzzle. No field can hold a comma or a quote, so none is quoted.
 * @param {PuzzleSummary[]} summaries
 */
function resultsCsv(summaries) {
  const rows = summaries.flatMap((summary) => {
    const result = loadSave(summary)?.result;
    return result ? [[summary.id, summary.level, summary.effort, result.seconds, result.hints, result.mistakes]] : [];
  });
  const header = ["id", "level", "effort", "seconds", "hints", "mistakes"];
  return [header, ...rows].map((row) => `${row.join(",")}\n`).join("");
}

/** @param {PuzzleSummary[]} summaries */
function saveResults(summaries) {
  const href = URL.createObjectURL(new Blob([resultsCsv(summaries)], { type: "text/csv" }));
  html(null, "a", { href, download: "results.csv" }).click();
}
