// The service worker. It stores one whole version of the player, and always serves that one. A new
// version has a new worker, which takes over only when it has every file; index.html then reloads.
// installable.py puts FILES and VERSION above this.
const TIMEOUT_MS = 1000; // for the host to say that the site has moved
const INDEX = 'index.html';
const { scope } = registration;
const CACHE_PREFIX = `tefuda ${scope} `; // one host may have several copies, at different paths
const cacheName = CACHE_PREFIX + VERSION;

const address = (name) => (name === INDEX ? scope : name);
const stored = (name) => caches.match(address(name), { cacheName, ignoreVary: true });
const everyFile = (action) => Promise.all(Object.keys(FILES).map(action));

// Store every file, or none if any is not of this version, as on a site that is half uploaded.
async function storeThisVersion() {
  const files = await everyFile(async (name) => {
    const { integrity, stamp = '' } = FILES[name];
    const response = await fetch(address(name), { cache: 'no-cache', integrity });
    if (response.ok && (await response.clone().text()).includes(stamp)) return [name, response];
    throw new Error(`${name} is missing, cut short or of another version`);
  });
  const cache = await caches.open(cacheName);
  for (const [name, response] of files) await cache.put(address(name), response);
}

async function dropOtherVersions() {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== cacheName) await caches.delete(name);
  }
}

// Resolve to the host's answer if that is a redirect or another site's page, and else to nothing.
async function otherSite(request) {
  const response = await fetch(request, { cache: 'no-cache' });
  const text = await response.clone().text();
  const isOtherPage = response.ok && /<title/i.test(text) && !/content="?Tefuda/.test(text);
  return isOtherPage || response.type === 'opaqueredirect' ? response : undefined;
}

// Answer a visit with the stored page, unless Tefuda is no longer at this address.
async function openPage(event) {
  if (!(await everyFile(stored)).every(Boolean)) {
    event.waitUntil(storeThisVersion().catch(() => {})); // something else has cleared the cache
    return fetch(event.request);
  }
  const late = new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS));
  return (await Promise.race([otherSite(event.request).catch(() => {}), late])) ?? stored(INDEX);
}

const answer = async ({ request }, name) => (await stored(name)) ?? fetch(request);

addEventListener('install', (event) =>
  event.waitUntil(storeThisVersion().then(() => skipWaiting())),
);
addEventListener('activate', (event) => event.waitUntil(dropOtherVersions()));
addEventListener('fetch', (event) => {
  const { url } = event.request;
  const name = url.slice(scope.length).replace(/[?#].*/, '') || INDEX;
  if (url.startsWith(scope) && Object.hasOwn(FILES, name)) {
    event.respondWith(name === INDEX ? openPage(event) : answer(event, name));
  }
});
