// Reads gamepads. One that lacks the standard mapping is learned, by asking for each button.
// An input has a name, such as "button 0", "axis 1 -" or "hat 9 2". A layout maps names to keys.
const [UP, DOWN, LEFT, RIGHT, A, B, KEY_COUNT] = [0, 1, 2, 3, 4, 5, 6];
const STANDARD = {
  'button 12': UP, 'button 13': DOWN, 'button 14': LEFT, 'button 15': RIGHT,
  'axis 1 -': UP, 'axis 1 +': DOWN, 'axis 0 -': LEFT, 'axis 0 +': RIGHT,
  'button 0': A, 'button 1': B,
};
// These differ so that a wavering stick is one press.
const [PRESS_THRESHOLD, RELEASE_THRESHOLD] = [0.55, 0.3];
// Chromium gives a hat switch as an axis: eight directions from -1 to 1, and more than 1 at rest.
const HAT_AT_REST = 1.1;

// Return what `action` does, or `otherwise` if the browser refuses, as it may for storage or pads.
function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

// One gamepad: its layout, and which of its inputs are on.
class Pad {
  hats = new Set(); // the axes that are hat switches
  on = new Set();
  ignored; // the input learned last, until it is released, so that it is not a press of B

  constructor(gamepad) {
    this.isStandard = gamepad.mapping !== '';
    this.storageKey = `tefuda-gamepad ${gamepad.id}`;
    const learned = attempt(() => JSON.parse(localStorage.getItem(this.storageKey)));
    this.layout = this.isStandard ? STANDARD : (learned ?? {});
    this.read(gamepad); // so that what is on already, such as a trigger at rest, is not learned
  }

  // Update `on`, and return the names of the inputs that have just come on.
  read({ buttons, axes }) {
    const before = this.on;
    this.on = new Set();
    for (const [number, { pressed }] of buttons.entries()) {
      if (pressed) this.on.add(`button ${number}`);
    }
    for (const [number, amount] of axes.entries()) {
      const name = `axis ${number} ${amount > 0 ? '+' : '-'}`;
      const threshold = before.has(name) ? RELEASE_THRESHOLD : PRESS_THRESHOLD;
      const direction = Math.round((amount + 1) * 3.5);
      if (amount > HAT_AT_REST) this.hats.add(number);
      else if (this.hats.has(number)) this.on.add(`hat ${number} ${direction}`);
      else if (Math.abs(amount) > threshold) this.on.add(name);
    }
    return [...this.on].filter((name) => !before.has(name));
  }

  // Return the key to be learned next. That is KEY_COUNT or more once the layout is complete.
  nextKey() {
    return Object.keys(this.layout).length;
  }

  learn(name) {
    if (name === undefined || name in this.layout) return;
    this.layout[name] = this.nextKey();
    if (this.nextKey() === KEY_COUNT) {
      attempt(() => localStorage.setItem(this.storageKey, JSON.stringify(this.layout)));
    }
  }
}

// Passes every gamepad's presses to a Buttons. `againButton` forgets the layouts that were learned.
export class Gamepads {
  pads = new Map();

  constructor(buttons, againButton) {
    Object.assign(this, { buttons, againButton });
    againButton.onclick = () => {
      buttons.releaseAll('gamepad');
      for (const pad of this.pads.values()) if (!pad.isStandard) pad.layout = {};
    };
  }

  // Read the gamepads, which send no events, and return the name of any prompt to be shown.
  poll() {
    let prompt;
    for (const gamepad of attempt(() => navigator.getGamepads().filter(Boolean), [])) {
      const id = `${gamepad.index} ${gamepad.id}`;
      if (!this.pads.has(id)) this.pads.set(id, new Pad(gamepad));
      const pad = this.pads.get(id);
      const pressed = pad.read(gamepad);
      if (pad.nextKey() < KEY_COUNT) {
        pad.learn(pressed[0]);
        if (pad.nextKey() < KEY_COUNT) prompt = `gamepad${pad.nextKey()}`;
        else pad.ignored = pressed[0];
        continue;
      }
      if (!pad.on.has(pad.ignored)) pad.ignored = undefined;
      if (!pad.isStandard) this.againButton.hidden = false;
      for (const [name, key] of Object.entries(pad.layout)) {
        const isDown = pad.on.has(name) && name !== pad.ignored;
        this.buttons.hold(`gamepad ${gamepad.index} ${name}`, isDown ? key : undefined);
      }
    }
    return prompt;
  }
}
