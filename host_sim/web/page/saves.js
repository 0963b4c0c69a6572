// The firmware's save files, kept in the browser's storage between visits.
const FOLDER = 'tefuda-saves';

// Write files to MicroPython's file system. `files` maps paths to base64.
export function writeFiles(fs, files) {
  for (const [path, data] of Object.entries(files)) {
    fs.mkdirTree(`/${path}`.replace(/[^/]*$/, ''));
    fs.writeFile(path, Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0)));
  }
}

// Return the saves in localStorage, as [path, base64] pairs.
function stored() {
  return Object.entries(localStorage).filter(([path]) => /^tefuda-saves\/[\w-]+\.\w+$/.test(path));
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

  // Copy the saves to localStorage. If another tab has saved meanwhile, return false instead.
  store() {
    try {
      if (stored().some(([path, data]) => data !== this.known.get(path))) return false;
      for (const name of this.fs.readdir(FOLDER).filter((name) => !name.startsWith('.'))) {
        const path = `${FOLDER}/${name}`;
        const data = btoa(String.fromCharCode(...this.fs.readFile(path)));
        if (data !== localStorage.getItem(path)) localStorage.setItem(path, data);
        this.known.set(path, data);
      }
      this.failing = false;
    } catch {
      this.failing = true;
    }
    return true;
  }
}
