// Starts the service worker, which stores a copy of the player for use with no network.
import { showNotes } from './messages.js';

const NO_COPY = [
  'No offline copy could be stored, so Tefuda needs the network. The site’s files may be incomplete.',
  'オフライン用のコピーを保存できなかったため、ネットワークが必要です。サイトのファイルが不完全かもしれません。',
];

async function install() {
  const registration = await navigator.serviceWorker.register('tefuda-worker.js');
  const worker = registration.installing ?? (await registration.update()).installing;
  while (worker && !['activated', 'redundant'].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener('statechange', resolve, { once: true }));
  }
}

// Store or update the copy, and say so if there is none afterwards. Plain HTTP cannot have one.
export async function storeOfflineCopy() {
  if (!('serviceWorker' in navigator)) return;
  await install().catch(() => {}); // with no network, an earlier copy will do
  const registration = await navigator.serviceWorker.getRegistration().catch(() => null);
  if (!registration?.active) showNotes([NO_COPY]);
}
