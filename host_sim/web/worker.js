// The service worker. It caches one whole version of the site for when the network fails. The
// network is tried first, so an update arrives at the next visit. installable.py puts FILES and
// VERSION above this.
const TIMEOUT_MS = 3000;
const INDEX = 'index.html';
const { scope } = registration;
const CACHE_PREFIX = `tefuda ${scope} `; // one host may have several copies, at different paths
const cacheName = CACHE_PREFIX + VERSION;
const offlinePages = new Set(); // pages that take every file from the cache, so versions do not mix

// Fetch and cache every file. Their digests are checked, so a half-uploaded site is refused. The
// index's is not, since some hosts add to pages.
async function cacheThisVersion() {
  const requests = Object.entries(FILES).map(([name, integrity]) =>
    name === INDEX
      ? new Request(scope, { cache: 'no-cache' })
      : new Request(name, { cache: 'no-cache', integrity }));
  await (await caches.open(cacheName)).addAll(requests);
  await skipWaiting();
}

async function dropOtherVersions() {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== cacheName) await caches.delete(name);
  }
}

// Return a file from the network; or from the cache if that fails, or if the index is slow to come.
async function answer({ request, clientId, resultingClientId }, name) {
  const cached = await caches.match(name === INDEX ? scope : name, { cacheName, ignoreVary: true });
  if (cached && name !== INDEX && offlinePages.has(clientId)) return cached;
  const asked = fetch(request, { cache: 'no-cache' });
  if (!cached) return asked;
  const late = new Promise((resolve) => name === INDEX && setTimeout(resolve, TIMEOUT_MS));
  const fresh = await Promise.race([asked, late]).catch(() => null);
  if (fresh && fresh.status < 500) return fresh;
  if (name === INDEX) offlinePages.add(resultingClientId);
  return cached;
}

addEventListener('install', (event) => event.waitUntil(cacheThisVersion()));
addEventListener('activate', (event) => event.waitUntil(dropOtherVersions()));
addEventListener('fetch', (event) => {
  const { url } = event.request;
  const name = url.slice(scope.length).replace(/[?#].*/, '') || INDEX;
  if (url.startsWith(scope) && Object.hasOwn(FILES, name)) event.respondWith(answer(event, name));
});
