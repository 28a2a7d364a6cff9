// Answers for a tracker and its files when the server does not. It keeps nothing itself: the page fills the cache.

const CACHE = "trackers";
const PATIENCE_MS = 4000;
const TRACKER = /^\/campaigns\/[^/]+\/(battles\/[^/]+\/table|table\/[0-9a-f-]{36})\/$/;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

const kept = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true });

// Bad Wi-Fi hangs rather than fails, and a proxy answers for a server that is down.
async function freshOr(request, copy) {
  const fresh = fetch(request);
  if (!(copy = await copy)) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh.catch(() => undefined), late]);
  return answer && answer.status < 502 ? answer : copy;
}

// The home screen's icon opens the front page. With no connection, it leads to the tracker that was used last.
async function lastTracker(error) {
  const requests = (await caches.has(CACHE)) ? await (await caches.open(CACHE)).keys() : [];
  const last = requests.findLast((request) => TRACKER.test(new URL(request.url).pathname));
  if (!last) throw error;
  return Response.redirect(last.url);
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (request.mode !== "navigate") {
    if (request.destination && pathname.startsWith("{% get_static_prefix %}")) event.respondWith(freshOr(request, kept(pathname)));
  } else if (TRACKER.test(pathname)) event.respondWith(freshOr(request, kept(pathname)));
  else if (pathname === "/") event.respondWith(fetch(request).catch(lastTracker));
  // Whoever signs in next may be someone else.
  else if (pathname === "{% url 'account_login' %}") event.waitUntil(caches.delete(CACHE));
});
