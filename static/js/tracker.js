// The tracker's taps, and its exchange of them for the parts that have changed.

const POLL_MS = 1000;
const PATIENCE_MS = 6000;
const ECHO_MS = 300;
const FRAME_MS = 20;
const DOUBLE_TAP_MS = 500;
const MOST_AT_ONCE = 50;

let counter = Number(page.dataset.counter);
let announced = counter;
let busy = false;
let heard = false;
// Whether the server has pushed word of a change, and when this phone last made one.
let told = false;
let sentAt = -Infinity;
let timer;

// Talking to the server.

async function ask(url, fields, headers) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? form.elements.csrfmiddlewaretoken.value;
  const sending = fields && { method: "POST", body: new URLSearchParams({ csrfmiddlewaretoken: token, ...fields }) };
  const response = await fetch(url, { ...sending, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (response.redirected || response.status === 404) page.dispatchEvent(new Event("shut-out"));
  if (response.redirected) throw SIGNED_OUT;
  if (response.status === 404) throw "This table is gone.";
  if (response.status === 403) throw "This page is out of date. Reload it.";
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

// A tap that does not say in which turn it was made says how long ago, if an earlier release stored it.
const wire = (tap) => (tap.dated ? tap.sent : `${tap.sent}&age=${Math.max(Date.now() - tap.at, 0)}`);

async function exchange(taps) {
  const have = pieces.map((piece) => piece.dataset.hash).join(" ");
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
  byId("rules").querySelectorAll("[data-helper][open]").forEach(workOut);
  byId("dock").querySelectorAll("[data-tab]").forEach((tab, place) => {
    if (tab.textContent !== answer.tabs[place]) tab.textContent = answer.tabs[place];
  });
  page.dataset.counter = counter = answer.counter;
  announce(answer.news);
  page.dispatchEvent(new Event("answered"));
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
      else if (!heard) page.dispatchEvent(new Event("answered"));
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

// A tap's `in` names the fields that go with it.
function fieldsOf(sent) {
  const within = sent.get("do") === "hit" ? byId("hit-pad") : page;
  return sent.has("in") ? [...within.querySelectorAll(`[name^="${CSS.escape(sent.get("in"))}-"]`)] : [];
}

function withFields(value) {
  const sent = new URLSearchParams(value);
  if (sent.get("do") === "hit") sent.set("with", chosenTarget()?.value ?? "");
  for (const input of fieldsOf(sent)) {
    const name = input.name.slice(sent.get("in").length + 1);
    const unticked = ["checkbox", "radio"].includes(input.type) && !input.checked;
    if (!unticked && !sent.has(name)) sent.set(name, input.value);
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
  const target = verb === "hit" ? chosenTarget() : null;
  const says = target ? `${nameOf(target)}, ${sent.get("damage")} damage` : (button.dataset.says ?? button.textContent.trim());
  enqueue(sent, { says, button: value, choice, target: target?.value, undoes, dated: true });
  if (target) target.checked = false;
  for (const input of fieldsOf(sent).filter((each) => each.matches("[data-once], [name$=-dice]"))) {
    if (input.type === "checkbox") input.checked = false;
    else input.value = "";
  }
  if (["status", "credit"].includes(verb)) button.closest("details").open = false;
  navigator.vibrate?.(12);
  paint();
  // After that, since it has the page laid out.
  target?.focus({ preventScroll: true });
  // The tap is on the screen before the work of sending it begins.
  requestAnimationFrame(() => setTimeout(sync, FRAME_MS));
});

// A hit is a location, and then an amount.

const nameOf = (target) => `${target.closest(".unit").querySelector("h3").textContent}: ${target.ariaLabel.toLowerCase()}`;

form.addEventListener("change", ({ target }) => {
  if (target.name !== "hit-with") return;
  aimed = target.value ? target : null;
  showPad();
  if (!aimed) return;
  byId("hit-title").textContent = nameOf(target);
  target.scrollIntoView({ block: "nearest" });
});
form.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.matches(".target :checked")) setTimeout(() => byId("hit-pad").querySelector("button").focus());
  if (key === "Escape" && chosenTarget()) {
    chosenTarget().checked = false;
    showPad();
  }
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

document.addEventListener("visibilitychange", sync);
addEventListener("online", sync);
// Leaving for the report with taps unsent would leave them out of it.
addEventListener("beforeunload", (event) => unsent().length && trouble && event.preventDefault());

showRefusals();
changes.follow(() => ((told = true), sync()), () => counter);
sync();
