// The firmware's save files, kept in the browser's storage between visits.
import { fromBase64, toBase64 } from './bytes.js';

const FOLDER = 'tefuda-saves';

// Write files to MicroPython's file system. `files` maps paths to base64.
export function writeFiles(fs, files) {
  for (const [path, data] of Object.entries(files)) {
    fs.mkdirTree(`/${path}`.replace(/[^/]*$/, ''));
    fs.writeFile(path, fromBase64(data));
  }
}

// Return the saves in localStorage, as [path, base64] pairs.
export function stored() {
  return Object.entries(localStorage).filter(([path]) => /^tefuda-saves\/[\w+-]+\.\w+$/.test(path));
}

// Replace all the saves in localStorage with these pairs. If it refuses, change nothing and throw.
export function replaceStored(saves) {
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
}

// Copies the saves from localStorage to MicroPython's file system, and back at each `store`.
export class Saves {
  known = new Map(); // by path, the base64 that this tab last read or stored
  failing = false; // whether the browser is refusing storage

  constructor(fs) {
    this.fs = fs;
    fs.mkdir(FOLDER);
    try {
      for (const [path, data] of stored()) this.restore(path, data);
    } catch {
      this.failing = true;
    }
  }

  restore(path, data) {
    this.known.set(path, data);
    try {
      writeFiles(this.fs, { [path]: data });
    } catch {
      this.fs.writeFile(path, ''); // the firmware knows what to do with a damaged file
    }
  }

  // Return the saves that the firmware has written, as [path, base64] pairs.
  inMemory() {
    const names = this.fs.readdir(FOLDER).filter((name) => !name.startsWith('.'));
    const paths = names.map((name) => `${FOLDER}/${name}`);
    return paths.map((path) => [path, toBase64(this.fs.readFile(path))]);
  }

  // Copy the saves to localStorage. If another tab has saved meanwhile, return false instead.
  store() {
    try {
      if (stored().some(([path, data]) => data !== this.known.get(path))) return false;
      for (const [path, data] of this.inMemory()) {
        if (data !== localStorage.getItem(path)) localStorage.setItem(path, data);
        this.known.set(path, data);
      }
      this.failing = false;
      // Otherwise a browser that is short of space may clear the storage. It need not agree.
      this.persistence ??= navigator.storage?.persist?.().catch(() => false);
    } catch {
      this.failing = true;
    }
    return true;
  }
}
