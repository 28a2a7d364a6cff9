// Shortcuts for a strategic turn's forms. Each only sets fields that also work by hand.
(() => {
  const changed = (form) => form.dispatchEvent(new Event("input", { bubbles: true }));
  const rowsOf = (board) => [...board.querySelectorAll(".order")];
  const box = (row) => row.querySelector("input");
  const say = (board, words) => (board.querySelector("[data-status]").textContent = words);
  const units = (n) => `${n} unit${n === 1 ? "" : "s"}`;
  let anchor = null;

  function tell(board) {
    say(board, `${units(rowsOf(board).filter((row) => box(row).checked).length)} ticked.`);
  }

  function countSent() {
    const orders = [...document.querySelectorAll(".order select")].map((select) => select.value);
    for (const place of document.querySelectorAll("[data-sent]")) {
      place.textContent = orders.filter((order) => order.startsWith(`${place.dataset.sent}:`)).length || "";
    }
  }

  for (const event of ["input", "htmx:load"]) document.addEventListener(event, countSent);
  countSent();

  // A crippled unit's list lacks the orders that it cannot take.
  function give(row, value) {
    const option = [...row.querySelector("select").options].find((each) => each.value === value);
    if (option) option.selected = true;
    return option;
  }

  function send(board, button, fallback) {
    const ticked = rowsOf(board).filter((row) => box(row).checked);
    const rows = ticked.length ? ticked : fallback;
    if (!rows.length) return say(board, "Tick some units first.");
    const site = "home" in button.dataset ? "" : `${board.querySelector("[aria-pressed=true]").dataset.site}:`;
    const given = rows.map((row) => give(row, site + button.dataset.role)).filter(Boolean);
    rows.forEach((row) => (box(row).checked = false));
    const refused = rows.length > given.length ? ` ${units(rows.length - given.length)} cannot deploy.` : "";
    say(board, (given.length ? `${units(given.length)}: ${given[0].text}.` : "") + refused);
    changed(button.form);
  }

  function press(board, button, fallback = []) {
    const { site, role, pick } = button.dataset;
    if (role) send(board, button, fallback);
    if (site) board.querySelectorAll("[data-site]").forEach((each) => each.setAttribute("aria-pressed", each === button));
    if (!pick) return;
    for (const row of rowsOf(board)) {
      const matches = ["all", row.dataset.weight, row.querySelector("select").value].includes(pick);
      box(row).checked = pick !== "none" && (box(row).checked || matches);
    }
    tell(board);
  }

  function tick(board, row, asRange) {
    const rows = rowsOf(board);
    const [from, to] = [rows.indexOf(anchor), rows.indexOf(row)].sort((a, b) => a - b);
    if (asRange && from >= 0) rows.slice(from, to + 1).forEach((each) => (box(each).checked = box(row).checked));
    anchor = row;
    tell(board);
  }

  document.addEventListener("click", (event) => {
    const { target } = event;
    const [board, button] = [target.closest("[data-board]"), target.closest("button")];
    if (board && button) press(board, button);
    if (board && target.matches(".order input")) tick(board, target.closest(".order"), event.shiftKey);
    if (target.closest("[data-repeat]")) {
      event.preventDefault();
      rowsOf(board).forEach((row) => give(row, row.dataset.last));
      say(board, "Last turn's orders, at this turn's distances.");
      changed(board.closest("form"));
    }
    if (button?.dataset.all) {
      for (const radio of button.form.querySelectorAll(".pick input")) radio.checked ||= radio.value === button.dataset.all;
      changed(button.form);
    }
    if (button?.dataset.step) {
      const field = button.parentElement.querySelector("input");
      field.value = Math.max((Number(field.value) || 0) + Number(button.dataset.step), 0) || "";
      changed(button.form);
    }
  });

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    // Enter in a field would seal half-made orders.
    if (key === "Enter" && target.matches("form[data-form] input")) return event.preventDefault();
    const [board, row] = [target.closest("[data-board]"), target.closest(".order")];
    if (!board || target.matches("select") || event.ctrlKey || event.metaKey || event.altKey) return;
    const beside = row && { ArrowDown: row.nextElementSibling, ArrowUp: row.previousElementSibling }[key];
    const button = [...board.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key.toUpperCase());
    if (beside) {
      if (event.shiftKey) box(row).checked = box(beside).checked = true;
      box(beside).focus();
      if (event.shiftKey) tell(board);
    } else if (button) {
      press(board, button, row ? [row] : []);
      if (button.dataset.role && row?.nextElementSibling) box(row.nextElementSibling).focus();
    } else {
      return;
    }
    event.preventDefault();
  });
})();
