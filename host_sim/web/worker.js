// Keeps one whole version of the site for when the network fails. The network comes first, so
// an update arrives at the next visit. installable.py puts FILES and VERSION above this.
const PATIENCE_MS = 3000;
const INDEX = 'index.html';
const { scope } = registration;
const OURS = `tefuda ${scope} `; // one host may have several copies, at different paths
const cacheName = OURS + VERSION;
const offlinePages = new Set(); // they take every file from the cache, so versions do not mix

// The digests refuse a half-uploaded site. The index has none, since some hosts add to pages.
async function keepThisVersion() {
  const requests = Object.entries(FILES).map(([name, integrity]) =>
    name === INDEX
      ? new Request(scope, { cache: 'no-cache' })
      : new Request(name, { cache: 'no-cache', integrity }));
  await (await caches.open(cacheName)).addAll(requests);
  await skipWaiting();
}

async function dropOtherVersions() {
  for (const name of await caches.keys()) {
    if (name.startsWith(OURS) && name !== cacheName) await caches.delete(name);
  }
}

async function answer({ request, clientId, resultingClientId }, name) {
  const kept = await caches.match(name === INDEX ? scope : name, { cacheName, ignoreVary: true });
  if (kept && name !== INDEX && offlinePages.has(clientId)) return kept;
  const asked = fetch(request, { cache: 'no-cache' });
  if (!kept) return asked;
  const late = new Promise((resolve) => name === INDEX && setTimeout(resolve, PATIENCE_MS));
  const fresh = await Promise.race([asked, late]).catch(() => null);
  if (fresh && fresh.status < 500) return fresh;
  if (name === INDEX) offlinePages.add(resultingClientId);
  return kept;
}

addEventListener('install', (event) => event.waitUntil(keepThisVersion()));
addEventListener('activate', (event) => event.waitUntil(dropOtherVersions()));
addEventListener('fetch', (event) => {
  const { url } = event.request;
  const name = url.slice(scope.length).replace(/[?#].*/, '') || INDEX;
  if (url.startsWith(scope) && Object.hasOwn(FILES, name)) event.respondWith(answer(event, name));
});
