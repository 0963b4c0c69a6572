// The firmware's save files, kept in the browser's storage between visits.
// Here `saves` are [path, base64] pairs.
import { fromHex, toBase64 } from './bytes.js';
import { SAVE_FILE } from './facts.js';
import { SAVES_FOLDER, SETTINGS } from './save-files.js';

const CRASH_LOG = `${SAVES_FOLDER}/crash.log`;
const MAX_BYTES = 2 * SAVE_FILE.LARGEST; // which is room for the crash log too

function stored() {
  return Object.entries(localStorage).filter(([path]) => /^tefuda-saves\/[\w+-]+\.\w+$/.test(path));
}

// Return the paths that the firmware writes, when it has these games.
function pathsFor(games) {
  const names = [SETTINGS, ...games.flatMap(({ saveName }) => [saveName, `${saveName}+link`])];
  const copies = (name) => ['0', '1', 'old'].map((copy) => `${SAVES_FOLDER}/${name}.${copy}`);
  return [CRASH_LOG, ...names.flatMap(copies)];
}

// Copies the saves from localStorage for the firmware, and back at each `store`.
export class Saves {
  known = new Map(); // by path, the base64 that this tab last read or stored
  unstored = null; // while the browser is refusing storage, a Map of the firmware's latest saves

  // Return the latest saves.
  all() {
    try {
      return [...(this.unstored ?? stored())];
    } catch {
      this.unstored = new Map();
      return [];
    }
  }

  // Return the saves for a firmware that is about to start with these games.
  load(games) {
    this.allowed = new Set(pathsFor(games));
    const saves = this.all();
    if (!this.unstored) this.known = new Map(saves);
    return saves;
  }

  // Store the firmware's [path, hex] pairs. If another tab has saved meanwhile, return false.
  // A game can send anything here, so only files of a save's name and size are taken.
  store(files) {
    const taken = files
      .filter(([path, hex]) => this.allowed.has(path) && hex.length <= 2 * MAX_BYTES)
      .map(([path, hex]) => [path, toBase64(fromHex(hex))]);
    try {
      if (stored().some(([path, data]) => data !== this.known.get(path))) return false;
      for (const [path, data] of taken) {
        if (data !== localStorage.getItem(path)) localStorage.setItem(path, data);
        this.known.set(path, data);
      }
      this.unstored = null;
      // Otherwise a browser that is short of space may clear the storage. It need not agree.
      this.persistence ??= navigator.storage?.persist?.().catch(() => false);
    } catch {
      this.unstored = new Map([...this.known, ...taken]);
    }
    return true;
  }

  // Replace all the saves. If the browser refuses, change nothing and throw.
  replace(saves) {
    const replace = (pairs) => {
      for (const [path] of stored()) localStorage.removeItem(path);
      for (const [path, data] of pairs) localStorage.setItem(path, data);
    };
    const before = stored();
    try {
      replace(saves);
    } catch (error) {
      replace(before);
      throw error;
    }
    this.unstored = null;
  }
}
