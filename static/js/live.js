// Redraws the page when the campaign's counter moves. A form in use is never overwritten.

const POLL_MS = 1500;
// Every tab of a campaign hears of a change at once. They spread out, and let whoever made it go first.
const SPREAD_MS = 500;
const page = () => document.getElementById("page");
const news = document.getElementById("news");
let counter = Number(page().dataset.counter);
let edited = "edited" in page().dataset;
let inputs = 0;
let announced = counter;
let timer;
let polling = false;
let again = false;

const title = document.title;
const flash = document.getElementById("flash");

function announce(reveal) {
  announced = Math.max(announced, reveal.counter);
  flash.reveal = reveal;
  flash.querySelector("p").textContent = reveal.text;
  flash.querySelector("a").href = reveal.page;
  flash.querySelector("a").hidden = location.pathname === reveal.page;
  flash.hidden = false;
}

// How many things wait for the reader: in the menu, and in the tab's title.
function showNotices(count) {
  const badge = document.getElementById("notices");
  Object.assign(badge, { textContent: count, hidden: !Number(count) });
  document.title = (badge.hidden ? "" : `(${count}) `) + title;
}

async function ask(address, headers) {
  const response = await fetch(address, { headers });
  unreachable = false;
  if (response.headers.has("Warchest-Notices")) showNotices(response.headers.get("Warchest-Notices"));
  return response;
}

// Gives the campaign's counter, or nothing if the server is in trouble.
async function takePulse() {
  const response = await ask(page().dataset.pulse);
  if (!response.ok) return undefined;
  const { counter: latest, news: reveal } = response.redirected ? { counter } : await response.json();
  if (reveal?.counter > announced) announce(reveal);
  return latest;
}

function inUse() {
  return edited || document.activeElement?.matches("#page :is(input, select, textarea)");
}

// A sum that changed by someone else's doing may not have been noticed. Sending the old price makes the server ask.
function keepAgreedPrice() {
  const shown = () => page().querySelector("input[name=shown]");
  const total = () => document.getElementById("total")?.textContent.replace(/\s/g, "");
  const [agreed, before] = [shown()?.value, total()];
  // A shared report changes all the time, in plain view.
  const shared = page().querySelector("input[name=seen]");
  return () => agreed && shown() && !(shared && total() === before) && (shown().value = agreed);
}

// A button is known by its form too, so that Enter never approves the request that took another's place.
function keepFocus() {
  const mark = (each) => each.getAttribute("href") ?? `${each.form?.getAttribute("action")} ${(each.querySelector("span") ?? each).textContent}`;
  const focused = document.activeElement?.closest("#page :is(a, button, summary)");
  if (!focused) return () => {};
  const alike = () => [...page().querySelectorAll(focused.localName)].filter((each) => mark(each) === mark(focused));
  const place = alike().indexOf(focused);
  return () => alike()[place]?.focus({ preventScroll: true });
}

async function redraw() {
  const response = await ask(location.href, { "Warchest-Stamp": page().dataset.stamp });
  // Nothing that this page shows has changed.
  if (response.status === 204) return void (counter = Number(response.headers.get("Warchest-Counter")));
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("page");
  if (fresh?.dataset.announced > announced) await takePulse();
  // A click whose button is replaced between press and release is lost. The next poll tries again.
  if (leaving || page().matches(":active")) return;
  if (response.redirected && !inUse()) {
    sessionStorage.setItem("flash", flash.hidden ? "" : JSON.stringify(flash.reveal));
    return location.assign(response.url);
  }
  if (!response.ok || !fresh || inUse()) return void (news.hidden = false);
  const label = (details) => details.querySelector("summary").firstElementChild?.textContent ?? details.textContent;
  const open = new Set([...page().querySelectorAll("details[open]")].map(label));
  fresh.querySelectorAll("details").forEach((details) => (details.open ||= open.has(label(details))));
  const restoreFocus = keepFocus();
  const restorePrice = keepAgreedPrice();
  page().replaceWith(fresh);
  restorePrice();
  counter = Number(fresh.dataset.counter);
  news.hidden = true;
  htmx.process(fresh);
  htmx.trigger(fresh, "htmx:load");
  restoreFocus();
}

function refreshBill(form, latest) {
  counter = latest;
  const restorePrice = keepAgreedPrice();
  const asked = inputs;
  form.addEventListener("htmx:afterRequest", () => asked === inputs && restorePrice(), { once: true });
  htmx.trigger(form, "refresh");
}

// It goes on asking while nothing is pushed, or while the page has not caught up.
async function poll(told) {
  clearTimeout(timer);
  if (polling) return void (again = true);
  [polling, again] = [true, false];
  let behind = true;
  try {
    if (!document.hidden && !leaving) {
      const redrawing = told > counter && !inUse() && !document.querySelector(".htmx-request");
      const latest = redrawing ? told : await takePulse();
      if (latest > counter && !leaving && !document.querySelector(".htmx-request")) {
        const form = page().querySelector("form[data-form]");
        if (!inUse()) await redraw();
        else if (form) refreshBill(form, latest);
        else news.hidden = false;
      }
      behind = latest === undefined || latest > counter;
    }
  } catch {
    // Offline for a moment; the next poll tries again.
    unreachable = true;
  }
  polling = false;
  if (again || behind || !changes.pushed) timer = setTimeout(poll, again ? 0 : POLL_MS);
}

changes.follow((told) => setTimeout(poll, Math.random() * SPREAD_MS, told), () => counter);

document.addEventListener("input", ({ target }) => {
  edited ||= target.closest("#page") !== null;
  inputs += 1;
});
// Saving a draft advances the counter, which is no news to the page that saved it.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (Number(detail.xhr.getResponseHeader("Warchest-Counter")) === counter + 1) counter += 1;
});
flash.querySelector("button").addEventListener("click", () => (flash.hidden = true));
// A reveal that sent this tab to another page is still news there.
if (sessionStorage.getItem("flash")) announce(JSON.parse(sessionStorage.getItem("flash")));
sessionStorage.removeItem("flash");
// Notices that were still being worked out may have changed before the stream opened, and it would not say so.
timer = setTimeout(() => (!changes.pushed || "unnoticed" in page().dataset) && poll(), POLL_MS);
