// Pinning a world: a tap on the map fills in its place, and the pin follows the fields.
const field = (name) => document.querySelector(`[name="${name}"]`);

function showPin() {
  const pin = document.querySelector(".pin.chosen");
  for (const [axis, name] of [["x", "across"], ["y", "down"]]) {
    pin.setAttribute(axis, `${parseFloat(field(name).value.replace(",", ".")) || 0}%`);
  }
}

document.addEventListener("click", (event) => {
  const box = event.target.closest("[data-pinning]")?.getBoundingClientRect();
  if (!box) return;
  const percent = (part, whole) => Math.min(100, Math.max(0, (100 * part) / whole)).toFixed(1);
  field("across").value = percent(event.clientX - box.left, box.width);
  field("down").value = percent(event.clientY - box.top, box.height);
  field("across").dispatchEvent(new Event("input", { bubbles: true }));
});
document.addEventListener("input", showPin);
showPin();
