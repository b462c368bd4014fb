// Keeps a copy of the site for offline use. The network comes first, so that a new day shows at once.

const CACHE = `pipsmith ${registration.scope}`;
const FILES = [
  ...["./", "site.js", "site.css", "puzzles.jsonl", "pipsmith.js", "player-worker.js"],
  ...["manifest.webmanifest", "icon-192.png", "icon-512.png"],
].map((file) => new URL(file, registration.scope).href);

addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(FILES)));
  skipWaiting();
});

addEventListener("activate", (event) => event.waitUntil(clients.claim()));

/** @param {string} file */
async function fetchAndKeep(file) {
  const cache = await caches.open(CACHE);
  try {
    const response = await fetch(file, { cache: "no-cache" });
    if (!response.ok) return (await cache.match(file)) ?? response;
    await cache.put(file, response.clone());
    return response;
  } catch {
    return (await cache.match(file)) ?? Response.error();
  }
}

addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const file = origin + pathname.replace(/index\.html$/, "");
  if (FILES.includes(file)) event.respondWith(fetchAndKeep(file));
});
