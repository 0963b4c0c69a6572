// The service worker. It stores one whole version of the player for when the network fails. The
// network is tried first, so an update arrives at the next visit. installable.py puts FILES and
// VERSION above this.
const TIMEOUT_MS = 3000;
const LOADING_MS = 60_000; // longer than any page takes to ask for its files
const INDEX = 'index.html';
const { scope } = registration;
const CACHE_PREFIX = `tefuda ${scope} `; // one host may have several copies, at different paths
const cacheName = CACHE_PREFIX + VERSION;
const loadingPages = new Map(); // the files for each, all of one version: see openPage

const address = (name) => (name === INDEX ? scope : name);
const stored = (name) => caches.match(address(name), { cacheName, ignoreVary: true });

// Resolve to a Map of what `get` gives for each file.
async function everyFile(get) {
  const pairs = Object.keys(FILES).map(async (name) => [name, await get(name)]);
  return new Map(await Promise.all(pairs));
}

// Store every file, or none if any is not of this version, as on a site that is half uploaded.
async function cacheThisVersion() {
  const files = await everyFile(async (name) => {
    const { integrity, stamp = '' } = FILES[name];
    const response = await fetch(address(name), { cache: 'no-cache', integrity });
    if (response.ok && (await response.clone().text()).includes(stamp)) return response;
    throw new Error(`${name} is missing, cut short or of another version`);
  });
  const cache = await caches.open(cacheName);
  for (const [name, response] of files) await cache.put(address(name), response);
  await skipWaiting();
}

async function dropOtherVersions() {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== cacheName) await caches.delete(name);
  }
}

// Resolve to a response once all of it has come, since a connection can stall halfway.
async function download(request) {
  const response = await fetch(request, { cache: 'no-cache' });
  if (response.status >= 500) throw new Error(response.statusText);
  await response.clone().blob();
  return response;
}

async function downloadPage(request) {
  const index = await download(request);
  if (!index.ok) return new Map([[INDEX, index]]); // the site has moved or gone
  return everyFile((name) => (name === INDEX ? index : download(name)));
}

// Answer a visit. The page gets all its files from the network if they all come in time, and
// otherwise all from the stored copy, so that versions never mix.
async function openPage({ request, resultingClientId }) {
  const copy = await everyFile(stored);
  if (![...copy.values()].every(Boolean)) return fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS, copy));
  const files = await Promise.race([downloadPage(request).catch(() => copy), late]);
  loadingPages.set(resultingClientId, files);
  setTimeout(() => loadingPages.delete(resultingClientId), LOADING_MS);
  return files.get(INDEX);
}

async function answer({ request, clientId }, name) {
  const ready = loadingPages.get(clientId)?.get(name);
  return ready?.clone() ?? fetch(request, { cache: 'no-cache' }).catch(() => stored(name));
}

addEventListener('install', (event) => event.waitUntil(cacheThisVersion()));
addEventListener('activate', (event) => event.waitUntil(dropOtherVersions()));
addEventListener('fetch', (event) => {
  const { url } = event.request;
  const name = url.slice(scope.length).replace(/[?#].*/, '') || INDEX;
  if (url.startsWith(scope) && Object.hasOwn(FILES, name)) {
    event.respondWith(name === INDEX ? openPage(event) : answer(event, name));
  }
});
