// The tracker. A tap waits in localStorage, under a key made here, until the server has answered for it.

const POLL_MS = 1000;
const PATIENCE_MS = 6000;
const ECHO_MS = 300;
const NEWS_MS = 5000;
const DOUBLE_TAP_MS = 500;
const MOST_AT_ONCE = 50;
// Of each part's hash.
const SENT_LENGTH = 12;

const form = document.getElementById("table");
const address = form.getAttribute("action");
const page = document.getElementById("page");
const byId = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
let counter = Number(page.dataset.counter);
let announced = counter;
let trouble = "";
let busy = false;
let heard = false;
// Whether the server has pushed word of a change, and when this phone last made one.
let told = false;
let sentAt = -Infinity;
let timer;

// The queue. Each tap is an item of its own, so that two tabs never overwrite each other's.

const prefix = `${form.dataset.queue} `;
const queue = new Map();

function stored(use) {
  try {
    use(localStorage);
  } catch {
    // Storage is full or forbidden. The taps still wait in this page.
  }
}

function keep(tap) {
  queue.set(tap.key, tap);
  stored((storage) => storage.setItem(prefix + tap.key, JSON.stringify(tap)));
}

function drop(key) {
  queue.delete(key);
  stored((storage) => storage.removeItem(prefix + key));
}

stored((storage) => {
  const waiting = Object.keys(storage).filter((name) => name.startsWith(prefix));
  for (const tap of waiting.map((name) => JSON.parse(storage.getItem(name))).sort((a, b) => a.at - b.at)) queue.set(tap.key, tap);
});

const field = (tap, name) => new URLSearchParams(tap.sent).get(name);
const unsent = () => [...queue.values()].filter((tap) => !tap.refused);
const takenBack = () => new Set(unsent().map((tap) => field(tap, "of")));

function standing() {
  const gone = takenBack();
  return unsent().filter((tap) => field(tap, "do") !== "back" && !gone.has(tap.key));
}

// The standing taps, and the takings back of what the server already has, each of which `undoes` a choice.
function pending() {
  const stand = new Set(standing());
  return unsent().filter((tap) => tap.undoes || stand.has(tap));
}

// The turn that this phone has reached, and the fresh start that it counts from.
function moment() {
  let { turn, start } = form.querySelector("[data-turn]").dataset;
  turn = Number(turn);
  for (const tap of pending()) {
    if (field(tap, "do") === "end_turn") turn = Math.max(turn, Number(field(tap, "turn")) + 1);
    else if (field(tap, "do") === "reset") [turn, start] = [1, tap.key];
    else if (tap.undoes === "end_turn") turn = Math.max(turn - 1, 1);
    // Only the server knows which turn that goes back to.
    else if (tap.undoes === "reset") return null;
  }
  return { turn, start };
}

// Tells whether an option is the chosen one, once this phone's taps are counted.
function chooser() {
  const taps = pending();
  const choices = new Map();
  for (const { dataset } of taps.length ? form.querySelectorAll("[data-choice]") : []) {
    for (const value of [dataset.choose, dataset.clear].filter(Boolean)) choices.set(value, dataset.choice);
  }
  const settled = taps.map((tap) => tap.undoes || choices.get(tap.button));
  const turnEnded = taps.findLastIndex((tap) => field(tap, "do") === "end_turn");
  return ({ dataset }) => {
    const last = settled.lastIndexOf(dataset.choice);
    if ("forATurn" in dataset && turnEnded > last) return false;
    return last < 0 ? "chosen" in dataset : taps[last].button === dataset.choose;
  };
}

function enqueue(sent, more) {
  const key = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  keep({ key, sent: String(sent), ...more, at: Math.max(Date.now(), ...[...queue.values()].map((tap) => tap.at + 1)) });
}

// What a take-back button would undo: the latest unsent tap within its reach, or else the one that the server named.
function lastFor(button) {
  const card = button.dataset.back;
  const tap = standing().findLast((each) => !card || field(each, "card") === card);
  const last = button.dataset.last;
  return tap?.key ?? (last && !takenBack().has(last) ? last : null);
}

// Showing what is unsent.

const lastSaid = {};

function showAsNews(words) {
  const dock = byId("dock-latest");
  if ("words" in lastSaid && lastSaid.words !== words) {
    dock.dataset.news = "";
    clearTimeout(lastSaid.timer);
    lastSaid.timer = setTimeout(() => delete dock.dataset.news, NEWS_MS);
  }
  lastSaid.words = words;
}

function paint() {
  const taps = standing();
  for (const button of form.querySelectorAll("[data-unsent]")) delete button.dataset.unsent;
  for (const [value, hits] of Map.groupBy(taps.filter((tap) => tap.target), (tap) => tap.target)) {
    const label = form.querySelector(`.target:has([value="${CSS.escape(value)}"])`);
    if (label) label.dataset.unsent = `−${hits.reduce((sum, tap) => sum + Number(field(tap, "damage")), 0)}`;
  }
  for (const [value, alike] of Map.groupBy(taps.filter((tap) => !tap.target), (tap) => tap.button)) {
    const button = form.querySelector(`[name=tap]:is([value="${CSS.escape(value)}"], [data-choose="${CSS.escape(value)}"])`);
    const by = Number(field(alike[0], "by")) * alike.length;
    if (button) button.dataset.unsent = by > 0 ? `+${by}` : by < 0 ? `−${-by}` : alike.length > 1 && !button.dataset.choice ? `×${alike.length}` : "…";
  }
  const chosen = chooser();
  for (const button of form.querySelectorAll("[data-choice]")) {
    if (button.ariaPressed !== String(chosen(button))) button.ariaPressed = String(chosen(button));
  }
  const [number, turn] = [form.querySelector("[data-shows]"), moment()?.turn];
  const shown = String((unsent().length && turn) || number.dataset.shows);
  if (number.textContent !== shown) number.textContent = shown;
  for (const button of form.querySelectorAll("[data-back]")) button.disabled = !lastFor(button);
  const words = form.querySelector("[data-words]");
  const latest = taps.length ? `Unsent: ${taps.at(-1).says}` : unsent().length ? "Unsent: taking back" : words?.dataset.words;
  if (words && words.textContent !== latest) words.textContent = latest;
  showAsNews(latest);

  const waiting = unsent().length;
  const kept = waiting ? `${waiting} unsent ${waiting > 1 ? "taps are" : "tap is"} kept on this phone.` : "";
  const line = trouble && `${trouble} ${kept || "The table may have moved on."} Tap End turn here as each turn ends. `;
  if (byId("link").firstChild?.textContent !== (line || undefined)) {
    const signIn = make("a", { href: `/accounts/login/?next=${encodeURIComponent(address)}`, textContent: "Sign in" });
    byId("link").replaceChildren(...(line ? [line] : []), ...(trouble === SIGNED_OUT ? [signIn] : []));
  }
}

// One notice for each reason, however many taps it stopped.
function showRefusals() {
  const refused = [...queue.values()].filter((tap) => tap.refused);
  const notices = [...Map.groupBy(refused, (tap) => tap.refused)].map(([why, taps]) => {
    const choice = (label, act) => {
      const button = make("button", { type: "button", className: "button small", textContent: label });
      button.addEventListener("click", () => (taps.forEach(act), showRefusals(), sync()));
      return button;
    };
    const notice = make("div", { className: "notice error" });
    notice.append(
      make("span", { textContent: `${why} Not counted: ${taps.map((tap) => tap.says).join("; ")}.` }),
      ...(taps[0].final ? [] : [choice("Send again", (tap) => keep({ ...tap, refused: undefined }))]),
      choice("Dismiss", (tap) => drop(tap.key)),
    );
    return notice;
  });
  byId("trouble").replaceChildren(...notices);
}

function mention(why) {
  const notice = make("p", { className: "notice", textContent: why });
  byId("trouble").append(notice);
  setTimeout(() => notice.remove(), 4000);
}

// Talking to the server.

const SIGNED_OUT = "You are signed out.";

async function ask(url, fields, headers) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? form.elements.csrfmiddlewaretoken.value;
  const sending = fields && { method: "POST", body: new URLSearchParams({ csrfmiddlewaretoken: token, ...fields }) };
  const response = await fetch(url, { ...sending, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (response.redirected || response.status === 404) form.dispatchEvent(new Event("shut-out"));
  if (response.redirected) throw SIGNED_OUT;
  if (response.status === 404) throw "This table is gone.";
  if (response.status === 403) throw "This page is out of date. Reload it.";
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

// What someone has opened or typed outlives a redrawing.
const callbacks = {
  beforeAttributeUpdated: (name) => name !== "open",
  beforeNodeMorphed(old, fresh) {
    if (old.matches?.("select") && old.name === fresh.name) {
      const chosen = old.value;
      if (old.innerHTML !== fresh.innerHTML) old.replaceChildren(...fresh.cloneNode(true).childNodes);
      if ([...old.options].some((option) => option.value === chosen)) old.value = chosen;
      return false;
    }
    if (old.matches?.("input") && old.name === fresh.name) return old.defaultValue !== fresh.defaultValue;
    return !old.matches?.("[data-answer]");
  },
};

const verbOf = (element) => element.name === "tap" && new URLSearchParams(element.value).get("do");

// So that Tab goes on from there.
function focusOn(element) {
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

function draw(parts) {
  const all = new Set(Object.values(parts).flatMap((listed) => listed.map(([id]) => id)));
  // A frame in which nothing has changed comes without its list of parts.
  for (const piece of form.querySelectorAll(".piece")) if (piece.parentElement.id in parts && !all.has(piece.id)) piece.remove();
  for (const [holderId, listed] of Object.entries(parts)) {
    const holder = byId(holderId);
    listed.forEach(([id, html], place) => {
      let piece = byId(id);
      if (html) {
        const fresh = make("template", { innerHTML: html }).content.firstElementChild;
        if (piece) piece.dataset.hash = fresh.dataset.hash;
        if (piece && !("frame" in piece.dataset)) {
          const focused = piece.contains(document.activeElement) && document.activeElement;
          const did = focused && verbOf(focused);
          Idiomorph.morph(piece, fresh.innerHTML, { morphStyle: "innerHTML", callbacks });
          // A key that has gone, or has become another, must not take the next Enter.
          if (focused && (!focused.isConnected || focused.disabled || verbOf(focused) !== did)) focusOn(piece);
          piece.dataset.changed = "";
          setTimeout(() => delete piece.dataset.changed, 900);
        }
        piece ??= fresh;
      }
      if (holder.children[place] !== piece) holder.insertBefore(piece, holder.children[place] ?? null);
    });
  }
  form.querySelectorAll("[data-helper][open]").forEach(workOut);
}

// A tap that does not say in which turn it was made says how long ago, if an earlier release stored it.
const wire = (tap) => (tap.dated ? tap.sent : `${tap.sent}&age=${Math.max(Date.now() - tap.at, 0)}`);

async function exchange(taps) {
  const have = [...form.querySelectorAll(".piece")].map((piece) => piece.dataset.hash.slice(0, SENT_LENGTH)).join(" ");
  const sent = JSON.stringify(Object.fromEntries(taps.map((tap) => [tap.key, wire(tap)])));
  const answer = await (await ask(address, { taps: sent, have })).json();
  for (const tap of taps) {
    const refusal = answer.refused[tap.key];
    if (refusal && !refusal.moot) {
      keep({ ...tap, refused: refusal.why, final: refusal.final });
      showRefusals();
    } else {
      drop(tap.key);
      if (refusal) mention(refusal.why);
    }
  }
  draw(answer.parts);
  form.querySelectorAll("[data-tab]").forEach((tab, place) => (tab.textContent = answer.tabs[place]));
  page.dataset.counter = counter = answer.counter;
  announce(answer.news);
  form.dispatchEvent(new Event("answered"));
}

function announce(news) {
  if (!(news?.counter > announced)) return;
  announced = news.counter;
  mention(news.text);
}

// One request at a time, so that taps arrive in order and an old answer never replaces a newer one.
async function sync() {
  paint();
  if (busy) return;
  clearTimeout(timer);
  busy = true;
  // Word that follows this phone's own tap is most likely about that, and the pulse is the cheaper way to tell.
  const changed = told && changes.pushed && performance.now() - sentAt > ECHO_MS;
  told = false;
  const slow = setTimeout(() => ((trouble ||= "The connection is slow."), paint()), 2000);
  try {
    if (unsent().length) {
      await exchange(unsent().slice(0, MOST_AT_ONCE));
      sentAt = performance.now();
    } else if (changed) await exchange([]);
    else if (!document.hidden) {
      const pulse = await (await ask(page.dataset.pulse)).json();
      announce(pulse.news);
      if (pulse.counter !== counter) await exchange([]);
      else if (!heard) form.dispatchEvent(new Event("answered"));
      heard = true;
    }
    trouble = "";
  } catch (error) {
    trouble = typeof error === "string" ? error : "No connection.";
  }
  clearTimeout(slow);
  busy = false;
  paint();
  if (!trouble && (unsent().length || told)) timer = setTimeout(sync);
  else if (trouble || !changes.pushed) timer = setTimeout(sync, POLL_MS);
}

// Taps.

function withFields(value) {
  const sent = new URLSearchParams(value);
  const start = `${sent.get("in")}-`;
  for (const [name, typed] of new FormData(form)) {
    if (name.startsWith(start) && !sent.has(name.slice(start.length))) sent.set(name.slice(start.length), typed);
  }
  // A field named "with" holds several values, as a location on a diagram does.
  for (const [name, each] of new URLSearchParams(sent.get("with") ?? "")) sent.set(name, each);
  sent.delete("with");
  return sent;
}

let pressed = {};
// A tap after a field has changed is a new one, however soon it comes.
form.addEventListener("input", () => (pressed = {}));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = event.submitter;
  if (button?.name !== "tap") return;
  const { choice, choose, clear } = button.dataset;
  const value = !choice ? button.value : chooser()(button) && clear ? clear : choose;
  const sent = withFields(value);
  const verb = sent.get("do");
  // Three hits are three quick taps. Two quick taps on most other buttons are a slip.
  const spot = button.closest("#strip .keys") ?? button;
  if (!("repeats" in button.dataset) && pressed.spot === spot && event.timeStamp - pressed.at < DOUBLE_TAP_MS) return;
  pressed = { spot, at: event.timeStamp };
  const now = moment();
  if (now) {
    if (sent.has("turn")) sent.set("turn", now.turn);
    sent.set("made_in", now.turn);
    sent.set("start", now.start);
  }
  if ("back" in button.dataset) sent.set("of", lastFor(button));
  const undoes = verb === "back" && !queue.has(sent.get("of")) ? button.dataset.undoes : "";
  // A corrected tap replaces the one that was refused.
  for (const tap of queue.values()) if (tap.final && tap.button === value) drop(tap.key);
  showRefusals();
  const target = verb === "hit" ? form.querySelector(".target :checked") : null;
  const says = target ? `${nameOf(target)}, ${sent.get("damage")} damage` : (button.dataset.says ?? button.textContent.trim());
  enqueue(sent, { says, button: value, target: target?.value, undoes, dated: true });
  if (target) {
    target.checked = false;
    target.focus({ preventScroll: true });
  }
  for (const input of form.elements) {
    if (!input.name?.startsWith(`${sent.get("in")}-`) || !input.matches("[data-once], [name$=-dice]")) continue;
    if (input.type === "checkbox") input.checked = false;
    else input.value = "";
  }
  if (["status", "credit"].includes(verb)) button.closest("details").open = false;
  navigator.vibrate?.(12);
  sync();
});

// A hit is a location, and then an amount.

const nameOf = (target) => `${target.closest(".unit").querySelector("h3").textContent}: ${target.ariaLabel.toLowerCase()}`;

form.addEventListener("change", ({ target }) => {
  if (!target.matches(".target input")) return;
  byId("hit-title").textContent = nameOf(target);
  target.scrollIntoView({ block: "nearest" });
});
form.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.matches(".target :checked")) setTimeout(() => form.querySelector(".amounts button").focus());
  if (key === "Escape") form.querySelectorAll(".target input").forEach((each) => (each.checked = false));
});

// A helper shows its sum as it is filled in.

function workOut(helper) {
  clearTimeout(helper.timer);
  helper.timer = setTimeout(async () => {
    const work = (helper.asked = String(withFields(helper.querySelector("[name=work]").value)));
    const html = await ask(address, { work }, { "Warchest-Fragment": "1" }).then((response) => response.text()).catch(() => "");
    if (work === helper.asked) Idiomorph.morph(helper.querySelector("[data-answer]"), html, { morphStyle: "innerHTML" });
  }, 150);
}

form.addEventListener("input", ({ target }) => target.closest("[data-helper]") && workOut(target.closest("[data-helper]")));
form.addEventListener("toggle", ({ target }) => target.matches("[data-helper][open]") && workOut(target), true);

// One pane at a time, each keeping its place.

// On a phone the units open with the page's heading scrolled away. The other panes show it.
const PHONE = matchMedia("(max-width: 799.98px)");
const places = {};
history.scrollRestoration = "manual";

function show(target) {
  const pane = target?.closest(".pane") ?? byId("ours");
  const before = form.querySelector("[data-shown]");
  if (before) places[before.id] = scrollY;
  before?.removeAttribute("data-shown");
  pane.dataset.shown = "";
  for (const tab of form.querySelectorAll(".dock nav a")) tab.ariaCurrent = tab.hash === `#${pane.id}` ? "true" : null;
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
document.addEventListener("visibilitychange", () => (stayAwake(), sync()));
addEventListener("online", sync);
// Leaving for the report with taps unsent would leave them out of it.
addEventListener("beforeunload", (event) => unsent().length && trouble && event.preventDefault());

form.classList.add("scripted");
show(byId(location.hash.slice(1)));
showRefusals();
changes.follow(() => ((told = true), sync()), () => counter);
sync();
