// The tracker's taps. Each waits in localStorage, under a key made here, until the server has answered for it.
// The tracker's other scripts follow this one, and share its names.

const form = document.getElementById("table");
const address = form.getAttribute("action");
const page = document.getElementById("page");
const byId = (id) => document.getElementById(id);
// Not through the form: reading any property of it has the browser list its fields again, and it has thousands.
const one = (selector) => page.querySelector(selector);
const all = (selector) => [...page.querySelectorAll(selector)];

// Each tap is an item of its own, so that two tabs never overwrite each other's.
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
  let { turn, start } = one("[data-turn]").dataset;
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
  const settled = taps.map((tap) => tap.undoes || tap.choice);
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
