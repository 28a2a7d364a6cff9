// Conveniences only: every page works without them.

// Show a field only when it matters. data-when is "other field|value|value...".
function showWhatMatters(form) {
  for (const field of form.querySelectorAll("[data-when]")) {
    const [name, ...values] = field.dataset.when.split("|");
    const other = form.querySelector(`[name="${name}"]`);
    const matters = other && !other.closest("[data-when][hidden]") && values.includes(new FormData(form).get(name) ?? "");
    field.hidden = !matters;
  }
}

function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    const when = new Date(time.dateTime);
    const year = when.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    const rest = "day" in time.dataset ? { year: "numeric" } : { year, hour: "numeric", minute: "2-digit" };
    time.textContent = when.toLocaleString([], { month: "short", day: "numeric", ...rest });
  }
}

function prepare(root) {
  root.querySelectorAll("form").forEach(showWhatMatters);
  root.querySelectorAll("[data-with-script]").forEach((element) => (element.hidden = false));
  root.querySelectorAll("[data-without-script]").forEach((element) => (element.hidden = true));
  showLocalTimes(root);
}

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : !matchMedia("(prefers-color-scheme: light)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  source.select();
  // The clipboard API is missing on plain HTTP, as on a club's own Wi-Fi.
  if (navigator.clipboard) await navigator.clipboard.writeText(source.value);
  else document.execCommand("copy");
  button.textContent = "Copied";
}

function tick(button) {
  const wanted = button.dataset.tick.split(" ");
  for (const box of button.form.querySelectorAll("input[type=checkbox]:enabled")) {
    box.checked = wanted.includes("all") || wanted.includes(box.value);
  }
  button.form.dispatchEvent(new Event("input", { bubbles: true }));
}

// A phone cannot hover, so a tap spells an abbreviation out.
function explain(term) {
  document.querySelector(".hint")?.remove();
  if (!term || term.closest("a, button, label, summary")) return;
  const hint = Object.assign(document.createElement("p"), { className: "hint", role: "status", textContent: term.title });
  document.body.append(hint);
  const { left, top } = term.getBoundingClientRect();
  hint.style.left = `${Math.min(left, document.documentElement.clientWidth - hint.offsetWidth - 8)}px`;
  hint.style.top = `${top + scrollY - hint.offsetHeight - 4}px`;
}

const moreMenu = document.querySelector(".menu details");

// Open, the menu would lie over whatever is used next.
function closeMenuUnlessAt(target) {
  if (moreMenu && !moreMenu.contains(target)) moreMenu.open = false;
}

document.addEventListener("input", ({ target }) => target.form && showWhatMatters(target.form));
document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-theme-switch]")) switchTheme();
  if (button?.matches("[data-copy]")) copy(button);
  if (button?.matches("[data-tick]")) tick(button);
  explain(target.closest("abbr[title]"));
  closeMenuUnlessAt(target);
});
document.addEventListener("focusin", ({ target }) => closeMenuUnlessAt(target));
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  explain(null);
  if (!moreMenu?.open) return;
  moreMenu.open = false;
  moreMenu.querySelector("summary").focus();
});
document.addEventListener("htmx:load", ({ target }) => prepare(target));
prepare(document);
document.querySelector("main :is(:is(input, select, textarea)[aria-invalid=true], fieldset.field:has(> .errorlist) input)")?.focus();

// Once a form is on its way, nothing else is asked or redrawn. Typing on means that the sending was stopped.
let leaving = false;
// A form sent with no connection would end on the browser's error page. live.js says whether its last poll failed.
let unreachable = false;
async function sendOnceReachable(form, submitter) {
  form.querySelector("[data-unsent]")?.remove();
  const probe = fetch(document.querySelector("link[rel=icon]").href, { cache: "no-store", signal: AbortSignal.timeout(4000) });
  unreachable = await probe.then(() => false, () => true);
  if (!unreachable) {
    reached = form;
    return form.requestSubmit(submitter);
  }
  const notice = Object.assign(document.createElement("p"), { className: "notice warning", role: "alert" });
  notice.textContent = "No connection, so nothing was sent. What you entered is still here: try again in a moment.";
  notice.dataset.unsent = "";
  (form.querySelector(".commit") ?? form.lastElementChild).before(notice);
  notice.scrollIntoView({ block: "center" });
}

// The form that has just found the server, whatever the browser believes: a club's Wi-Fi may have no internet.
let reached = null;
addEventListener("submit", (event) => {
  if (!event.defaultPrevented && reached !== event.target && (unreachable || !navigator.onLine)) {
    event.preventDefault();
    sendOnceReachable(event.target, event.submitter);
  }
  reached = null;
  leaving = !event.defaultPrevented;
});
document.addEventListener("input", () => (leaving = false));
addEventListener("pageshow", () => (leaving = false));
for (const step of ["htmx:confirm", "htmx:beforeSwap"]) document.addEventListener(step, (event) => leaving && event.preventDefault());

// On bad Wi-Fi a bill must not go stale, nor a draft unsaved, in silence.
function previewFailed(form, why, retry) {
  document.getElementById("total").replaceChildren(Object.assign(document.createElement("span"), { className: "warn small", textContent: why }));
  if (retry) setTimeout(() => htmx.trigger(form, "refresh"), 2000);
}

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail: { elt, xhr } }) => {
    if (!elt.matches("form[data-form]")) return;
    const passing = xhr.status === 0 || xhr.status >= 500;
    previewFailed(elt, passing ? "No connection. Trying again…" : "This page is out of date. Reload it.", passing);
  });
}
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!new URL(detail.xhr.responseURL).pathname.startsWith("/accounts/login/")) return;
  detail.shouldSwap = false;
  if (document.getElementById("total")) previewFailed(detail.elt, "You are signed out. Sign in from another tab to keep this form.", false);
});

// Enter is how a phone's keyboard is put away. It must not file a report or roll dice.
document.addEventListener("keydown", (event) => {
  const weighty = event.target.form?.querySelector("input[name=seen], [data-dice]");
  if (event.key === "Enter" && weighty && event.target.matches("input")) event.preventDefault();
});
