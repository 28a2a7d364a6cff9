// What the tracker shows: this phone's unsent taps, its notices, and the parts that the server sends.

const NEWS_MS = 5000;
const SIGNED_OUT = "You are signed out.";

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
// What is wrong with the connection, if anything.
let trouble = "";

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

// A hit is the commonest tap, so it shows without a search of the whole page. These are found ahead of it.
let [badged, pieces, backButtons] = [all("[data-unsent]"), all(".piece"), all("[data-back]")];
let aimed = one(".target > :checked");
// Whether every option shows as the server has it.
let choicesSettled = false;

function badge(element, text) {
  element.dataset.unsent = text;
  badged.push(element);
}

function showUnsent(taps) {
  for (const element of badged.splice(0)) delete element.dataset.unsent;
  for (const [value, hits] of Map.groupBy(taps.filter((tap) => tap.target), (tap) => tap.target)) {
    const input = byId(`targets-${field(hits[0], "card")}`)?.querySelector(`[value="${CSS.escape(value)}"]`);
    if (input) badge(input.parentElement, `−${hits.reduce((sum, tap) => sum + (Number(field(tap, "damage")) || 0), 0)}`);
  }
  for (const [value, alike] of Map.groupBy(taps.filter((tap) => !tap.target), (tap) => tap.button)) {
    const by = Number(field(alike[0], "by")) * alike.length;
    const text = by > 0 ? `+${by}` : by < 0 ? `−${-by}` : alike.length > 1 && !alike[0].choice ? `×${alike.length}` : "…";
    const buttons = all(`button[name=tap]:is([value="${CSS.escape(value)}"], [data-choose="${CSS.escape(value)}"])`);
    for (const button of buttons) badge(button, text);
  }
}

function showChoices() {
  const onlyHits = pending().every((tap) => tap.target);
  if (onlyHits && choicesSettled) return;
  choicesSettled = onlyHits;
  const chosen = chooser();
  for (const button of all("button[data-choice]:is([data-chosen], [aria-pressed=true], [data-unsent])")) {
    if (button.ariaPressed !== String(chosen(button))) button.ariaPressed = String(chosen(button));
  }
}

function showLatest(taps) {
  for (const button of backButtons) button.toggleAttribute("disabled", !lastFor(button));
  const words = byId("dock-latest").querySelector("[data-words]");
  const latest = taps.length ? `Unsent: ${taps.at(-1).says}` : unsent().length ? "Unsent: taking back" : words?.dataset.words;
  if (words && words.textContent !== latest) words.textContent = latest;
  showAsNews(latest);
}

function showTrouble() {
  const waiting = unsent().length;
  const kept = waiting ? `${waiting} unsent ${waiting > 1 ? "taps are" : "tap is"} kept on this phone.` : "";
  const line = trouble && `${trouble} ${kept || "The table may have moved on."} Tap End turn here as each turn ends. `;
  if (byId("link").firstChild?.textContent !== (line || undefined)) {
    const signIn = make("a", { href: `/accounts/login/?next=${encodeURIComponent(address)}`, textContent: "Sign in" });
    byId("link").replaceChildren(...(line ? [line] : []), ...(trouble === SIGNED_OUT ? [signIn] : []));
  }
}

const chosenTarget = () => (aimed?.isConnected && aimed.checked ? aimed : null);

// A style could tell this with :has(), but would search every sheet again at each tap.
const showPad = () => byId("dock").toggleAttribute("data-aiming", Boolean(chosenTarget()));

function paint() {
  const taps = standing();
  showUnsent(taps);
  showChoices();
  showLatest(taps);
  showTrouble();
  showPad();
  const number = one("[data-shows]");
  const turn = String((unsent().length && moment()?.turn) || number.dataset.shows);
  if (number.textContent !== turn) number.textContent = turn;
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

function redraw(piece, fresh) {
  const focused = piece.contains(document.activeElement) && document.activeElement;
  const did = focused && verbOf(focused);
  Idiomorph.morph(piece, fresh.innerHTML, { morphStyle: "innerHTML", callbacks });
  // A key that has gone, or has become another, must not take the next Enter.
  if (focused && (!focused.isConnected || focused.disabled || verbOf(focused) !== did)) focusOn(piece);
  piece.dataset.changed = "";
  setTimeout(() => delete piece.dataset.changed, 900);
}

// A frame in which nothing has changed comes without its list of parts.
function draw(parts) {
  const wanted = new Set(Object.values(parts).flatMap((listed) => listed.map(([id]) => id)));
  for (const piece of pieces) if (piece.parentElement.id in parts && !wanted.has(piece.id)) piece.remove();
  for (const [holderId, listed] of Object.entries(parts)) {
    const holder = byId(holderId);
    listed.forEach(([id, html], place) => {
      let piece = byId(id);
      if (html) {
        const fresh = make("template", { innerHTML: html }).content.firstElementChild;
        if (piece) piece.dataset.hash = fresh.dataset.hash;
        if (piece && !("frame" in piece.dataset)) redraw(piece, fresh);
        piece ??= fresh;
      }
      if (holder.children[place] !== piece) holder.insertBefore(piece, holder.children[place] ?? null);
    });
  }
  [pieces, backButtons] = [all(".piece"), all("[data-back]")];
}
