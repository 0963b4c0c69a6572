// A lock that lets only one tab play at a time, since all of a host's tabs share the saves.
import { sleep } from './timing.js';

const NAME = 'tefuda-saves';
const HANDOVER_MS = 300; // after a reload, the page before may not have let go yet
const RELOAD_MS = 3000; // time for a tab that is only reloading to take the lock again

let held = false;

// Ask for the lock, and resolve to whether it was given. Call `onLost` if another tab steals it.
function request(options, onLost) {
  return new Promise((resolve) => {
    const hold = (lock) => {
      held = Boolean(lock);
      resolve(held);
      return held && new Promise(() => {}); // until the page closes
    };
    navigator.locks.request(NAME, options, hold).catch(() => {
      // A browser that refuses storage refuses locks too, and then there is nothing to guard.
      if (!held) return resolve(true);
      held = false;
      onLost();
    });
  });
}

// Take the lock, and return whether this tab may play. With `steal`, take it from any other tab.
// Plain HTTP has no locks, and relies on the check in Saves.store.
export async function claim(steal, onLost) {
  if (held || !navigator.locks) return true;
  if (await request({ steal, ifAvailable: !steal }, onLost)) return true;
  await sleep(HANDOVER_MS);
  return request({ ifAvailable: true }, onLost);
}

// Resolve once the tab that plays has closed, and this one is in view. Without locks, never.
export async function otherTabClosed() {
  if (!navigator.locks) await new Promise(() => {});
  const isFree = () => navigator.locks.request(NAME, { ifAvailable: true }, Boolean);
  do {
    await navigator.locks.request(NAME, () => {}); // waits for the lock, and lets it go again
    await sleep(RELOAD_MS);
  } while (document.hidden || !(await isFree()));
}
