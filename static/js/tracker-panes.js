// The tracker shows one pane at a time, each keeping its place.

// On a phone the units open with the page's heading scrolled away. The other panes show it.
const PHONE = matchMedia("(max-width: 799.98px)");
const places = {};
history.scrollRestoration = "manual";

function show(target) {
  const pane = target?.closest(".pane") ?? byId("ours");
  const before = one("[data-shown]");
  if (before) places[before.id] = scrollY;
  before?.removeAttribute("data-shown");
  pane.dataset.shown = "";
  for (const tab of all(".dock nav a")) tab.ariaCurrent = tab.hash === `#${pane.id}` ? "true" : null;
  if (target && target !== pane) target.scrollIntoView();
  else scrollTo(0, places[pane.id] ?? (pane.matches(".side") && PHONE.matches ? form.getBoundingClientRect().top + scrollY : 0));
}

form.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  history.replaceState(null, "", link.hash);
  const target = byId(link.hash.slice(1));
  const shooter = link.closest(".unit") && target.querySelector(`option[value^="${link.closest(".unit").id.slice(5)}"]`);
  if (shooter) shooter.selected = true;
  target.querySelector(":scope > [data-helper]")?.setAttribute("open", "");
  show(target);
  focusOn(target);
});

// Browsers grant this only over HTTPS, and take it away whenever the page is hidden.

const awake = byId("awake");
let lock;

async function stayAwake() {
  await lock?.release();
  lock = awake.ariaPressed === "true" && !document.hidden ? await navigator.wakeLock.request().catch(() => undefined) : undefined;
}

awake.hidden = !navigator.wakeLock;
awake.addEventListener("click", () => ((awake.ariaPressed = String(awake.ariaPressed !== "true")), stayAwake()));
document.addEventListener("visibilitychange", stayAwake);

form.classList.add("scripted");
show(byId(location.hash.slice(1)));
