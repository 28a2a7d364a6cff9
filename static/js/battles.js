// The report's form. It works without this, but for one more tap here and there.

const valueOf = (field) => (field.type === "checkbox" ? (field.checked ? "on" : "") : field.value);

function answerOf(field) {
  if (field.type === "radio") return `Damage: ${field.labels[0].textContent.trim()}`;
  return `${field.labels[0].textContent}: ${field.selectedOptions?.[0].textContent ?? field.value}`;
}

// A row's line says what the row holds.
function summarize(row) {
  const fields = [...row.querySelectorAll(".segments :checked, .compact :is(input, select):not([name$='-owner'])")];
  const summary = row.querySelector("[data-summary]");
  summary.textContent = fields.filter((field) => field.value).map(answerOf).join(" · ") || summary.dataset.summary;
}

document.addEventListener("input", ({ target }) => {
  // A box that has been ticked stays in sight whoever then holds the field, so that it can be unticked.
  if (target.matches("[data-stays]")) target.closest("[data-when]")?.removeAttribute("data-when");
  const row = target.closest(".report-row");
  if (row) summarize(row);
  // On a fresh report, choosing a unit's damage opens the next unit.
  if (row && target.type === "radio") {
    const rows = [...document.querySelectorAll("[data-in-turn] > fieldset:enabled > .report-row")];
    rows[rows.indexOf(row) + 1]?.setAttribute("open", "");
  }
});

// Others' changes come with the bill. Each goes into its field, unless the reader is at work there.
document.addEventListener("htmx:afterSwap", ({ target }) => {
  const others = target.querySelector("[data-others]");
  if (!others) return;
  const form = others.closest("form");
  const seen = JSON.parse(form.elements.seen.value);
  for (const [name, value] of Object.entries(JSON.parse(others.dataset.others))) {
    const field = form.elements.namedItem(name);
    if (!field || field === document.activeElement || valueOf(field) !== (seen[name] ?? "")) continue;
    if (field.type === "checkbox") field.checked = Boolean(value);
    else field.value = value;
    const outOfSight = field.closest?.("details:not([open])") && !field.closest(".report-row .compact");
    if (valueOf(field) === value && !outOfSight) seen[name] = value;
  }
  form.elements.seen.value = JSON.stringify(seen);
  form.querySelectorAll(".report-row").forEach(summarize);
});
