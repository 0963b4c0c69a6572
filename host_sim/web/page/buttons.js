// Merges the keyboard, gamepads and the buttons on the page into the console's six buttons.
const [UP, DOWN, LEFT, RIGHT, A, B] = [0, 1, 2, 3, 4, 5];
const KEYS = new Map(Object.entries({
  arrowup: UP, arrowdown: DOWN, arrowleft: LEFT, arrowright: RIGHT,
  ' ': A, enter: A, a: A, z: A,
  escape: B, backspace: B, b: B, x: B,
}));

// Return an event's key in lower case. On a non-Latin layout, or under an input method, that is the
// key in the same place on a US keyboard.
function latin({ key, code }) {
  const isLatin = /^[ -~]+$/.test(key) && key !== 'Process';
  return (isLatin ? key : code.replace(/^Key/, '')).toLowerCase();
}

const isAsking = () => Boolean(document.querySelector('dialog'));

// Tracks which inputs hold which buttons. A button is down while any source holds it.
export class Buttons {
  held = new Map();

  // Call `onChange(key, down)` at each press and release.
  constructor(onChange) {
    this.onChange = onChange;
    const on = (target, type, listener) => target.addEventListener(type, listener);
    for (const button of document.querySelectorAll('[data-key]')) {
      button.tabIndex = -1; // Space and Enter are always A
      on(button, 'pointerdown', (event) => {
        if (event.button === 0) this.hold(`pointer ${event.pointerId}`, Number(button.dataset.key));
      });
      for (const type of ['pointerup', 'pointerleave', 'pointercancel']) {
        on(button, type, (event) => this.hold(`pointer ${event.pointerId}`));
      }
      on(button, 'contextmenu', (event) => event.preventDefault());
    }
    // A link or a button that the mouse has clicked must not keep Space and Enter from the game.
    on(window, 'click', (event) => event.detail && !isAsking() && document.activeElement.blur());
    on(window, 'keydown', (event) => this.onKey(event, true));
    on(window, 'keyup', (event) => this.onKey(event, false));
    on(window, 'blur', () => ['key', 'pointer'].forEach((device) => this.releaseAll(device)));
    on(window, 'gamepaddisconnected', ({ gamepad }) => this.releaseAll(`gamepad ${gamepad.index}`));
  }

  // Make `source` hold a button, or none, and report each button that this changes.
  hold(source, key) {
    if (this.held.get(source) === key) return;
    const before = new Set(this.held.values());
    if (key === undefined) this.held.delete(source);
    else this.held.set(source, key);
    const after = new Set(this.held.values());
    for (const each of new Set([...before, ...after])) {
      if (before.has(each) === after.has(each)) continue;
      document.querySelector(`[data-key="${each}"]`).classList.toggle('down', after.has(each));
      this.onChange(each, after.has(each));
    }
  }

  releaseAll(device) {
    for (const source of this.held.keys()) if (source.startsWith(`${device} `)) this.hold(source);
  }

  onKey(event, down) {
    const [source, key] = [`key ${event.code}`, KEYS.get(latin(event))];
    if (event.key === 'Meta') this.releaseAll('key'); // macOS reports no release under Cmd
    if (!down) this.hold(source);
    if (key === undefined || event.ctrlKey || event.metaKey || event.altKey || isAsking()) return;
    const focused = event.target.closest?.('a, button:not([data-key])');
    if (focused && [' ', 'Enter'].includes(event.key)) return; // they work a link or a button
    event.preventDefault();
    if (!down || event.repeat) return;
    focused?.blur(); // the visitor is playing, so Space and Enter are A again
    this.hold(source, key);
  }
}
