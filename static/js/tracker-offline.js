// Keeps a copy of the tracker as it was last drawn, which the service worker serves when there is no connection.
// Browsers allow that only over HTTPS and on localhost.

if (navigator.serviceWorker) {
  const CACHE = "trackers";
  const MOST_COPIES = 5;
  // A copy takes as long as several taps, so it waits for a pause in them.
  const PAUSE_MS = 2000;
  const worker = form.dataset.worker;
  let files;
  let outdated = false;
  let soon;

  async function keepFiles(cache) {
    await navigator.serviceWorker.register(worker);
    await document.fonts.ready;
    const linked = [...document.querySelectorAll("link[href], script[src]")].map((each) => each.href ?? each.src);
    const fonts = performance.getEntriesByType("resource").filter((each) => each.initiatorType === "css");
    await cache.addAll([...new Set([worker, ...linked, ...fonts.map((each) => each.name)])]);
    const copies = (await cache.keys()).filter((request) => request.url.endsWith("/"));
    await Promise.all(copies.slice(0, -MOST_COPIES).map((request) => cache.delete(request)));
    await navigator.serviceWorker.ready;
  }

  async function keepCopy() {
    const cache = await caches.open(CACHE);
    await (files ??= keepFiles(cache));
    const policy = (await cache.match(worker, { ignoreVary: true })).headers.get("Content-Security-Policy");
    const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy };
    const messages = document.querySelector(".messages")?.outerHTML ?? "";
    const [html, { counter }] = [document.documentElement.outerHTML.replace(messages, ""), page.dataset];
    await cache.put(address, new Response(`<!DOCTYPE html>${html}`, { headers }));
    page.dataset.kept = counter;
  }

  function keepAfter(ms) {
    clearTimeout(soon);
    if (!outdated) return;
    soon = setTimeout(() => {
      outdated = false;
      keepCopy().catch(() => (files = undefined));
    }, ms);
  }

  // Only after the server has answered, so that a tab left open writes nothing back once its user has signed out.
  page.addEventListener("answered", () => {
    outdated = true;
    keepAfter(files ? PAUSE_MS : 0);
  });
  page.addEventListener("pointerdown", () => files && keepAfter(PAUSE_MS));
  document.addEventListener("visibilitychange", () => keepAfter(0));
  page.addEventListener("shut-out", async () => {
    outdated = false;
    clearTimeout(soon);
    if (await caches.has(CACHE)) (await caches.open(CACHE)).delete(address);
  });
  delete page.dataset.kept;
}
