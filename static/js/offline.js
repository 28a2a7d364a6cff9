// Keeps a copy of the tracker as it was last drawn, which the service worker serves when there is no connection.
// Browsers allow that only over HTTPS and on localhost.

if (navigator.serviceWorker) {
  const CACHE = "trackers";
  const MOST_COPIES = 5;
  const table = document.getElementById("table");
  const [here, worker] = [table.getAttribute("action"), table.dataset.worker];
  let files;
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
    const copy = document.documentElement.cloneNode(true);
    copy.querySelector(".messages")?.remove();
    const policy = (await cache.match(worker, { ignoreVary: true })).headers.get("Content-Security-Policy");
    const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy };
    await cache.put(here, new Response(`<!DOCTYPE html>${copy.outerHTML}`, { headers }));
    table.dataset.kept = copy.querySelector("#page").dataset.counter;
  }

  // Only after the server has answered, so that a tab left open writes nothing back once its user has signed out.
  table.addEventListener("answered", () => {
    clearTimeout(soon);
    soon = setTimeout(() => keepCopy().catch(() => (files = undefined)), 100);
  });
  table.addEventListener("shut-out", async () => {
    clearTimeout(soon);
    if (await caches.has(CACHE)) (await caches.open(CACHE)).delete(here);
  });
  delete table.dataset.kept;
}
