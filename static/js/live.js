// Polls the campaign's counter, and redraws the page when it moves. A form in use is never overwritten.

const POLL_MS = 1500;
const page = () => document.getElementById("page");
const news = document.getElementById("news");
let counter = Number(page().dataset.counter);
let edited = false;
let leaving = false;

function inUse() {
  const typing = document.activeElement?.matches("#page :is(input, select, textarea)");
  return edited || typing || page().querySelector("form[data-form]") !== null;
}

async function redraw() {
  const response = await fetch(location.href);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("page");
  if (leaving) return;
  if (response.redirected && !inUse()) return location.assign(response.url);
  if (!response.ok || !fresh || inUse()) return void (news.hidden = false);
  const label = (details) => details.querySelector("summary").firstElementChild?.textContent ?? details.textContent;
  const open = new Set([...page().querySelectorAll("details[open]")].map(label));
  fresh.querySelectorAll("details").forEach((details) => (details.open ||= open.has(label(details))));
  const focused = document.activeElement?.closest("#page a")?.getAttribute("href");
  page().replaceWith(fresh);
  if (focused) fresh.querySelector(`a[href="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  counter = Number(fresh.dataset.counter);
  news.hidden = true;
  htmx.process(fresh);
  htmx.trigger(fresh, "htmx:load");
}

async function poll() {
  try {
    if (!document.hidden && !leaving) {
      const response = await fetch(page().dataset.pulse);
      const latest = response.ok && !response.redirected ? (await response.json()).counter : counter;
      if (latest > counter && !document.querySelector(".htmx-request")) {
        const form = page().querySelector("form[data-form]");
        if (form) {
          // Keep what was typed, and bring only the bill up to date.
          counter = latest;
          htmx.trigger(form, "refresh");
        } else if (inUse()) news.hidden = false;
        else await redraw();
      }
    }
  } catch {
    // Offline for a moment; the next poll tries again.
  }
  setTimeout(poll, POLL_MS);
}

document.addEventListener("input", ({ target }) => (edited ||= target.closest("#page") !== null));
document.addEventListener("submit", (event) => (leaving = !event.defaultPrevented));
addEventListener("pageshow", () => (leaving = false));
setTimeout(poll, POLL_MS);
