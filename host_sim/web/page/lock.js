// A lock that lets only one tab play at a time, since all of a host's tabs share the saves.
const NAME = 'tefuda-saves';
const TAKING_OVER = 'taking over';
const HANDOVER_MS = 300; // after a reload, the page before may not have let go yet
const RELOAD_MS = 3000; // time for a tab that is only reloading to take the lock again

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Ask for the lock, and resolve to whether it was given. Call `onLost` if another tab steals it.
function request(options, onLost) {
  return new Promise((resolve) => {
    let held = false;
    const hold = (lock) => {
      held = Boolean(lock);
      resolve(held);
      return held && new Promise(() => {}); // until the page closes
    };
    // A browser that refuses storage refuses locks too, and then there is nothing to guard.
    navigator.locks.request(NAME, options, hold).catch(() => (held ? onLost() : resolve(true)));
  });
}

// Take the lock, and return whether this tab may play. Plain HTTP has no locks, and relies on the
// check in Saves.store.
export async function claim(onLost) {
  const steal = history.state === TAKING_OVER;
  history.replaceState(null, '');
  if (!navigator.locks) return true;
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

// Steal the lock from another tab. This reloads, so that the firmware starts from the latest saves.
export function takeOver() {
  history.replaceState(TAKING_OVER, '');
  location.reload();
}
