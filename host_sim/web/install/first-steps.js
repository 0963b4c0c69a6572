// The parts of the install page that need no connection: MicroPython's download, and mpremote.
import { byId, option } from './elements.js';
import { OWN } from './wiring-form.js';

export const WIRING_FILE = 'tefuda_wiring.py';

// Offer the Picos and the ready-made boards, and link to the MicroPython of the one chosen.
// `onPreset` is given the name of a ready-made board that is chosen.
export function offerMicroPython(presets, onPreset) {
  const readyMade = presets.filter(({ micropython }) => micropython);
  byId('model').append(...readyMade.map(({ name, title }) => option(name, title)));
  byId('model').onchange = () => {
    const preset = readyMade.find(({ name }) => name === byId('model').value);
    const address = `micropython.org/download/${preset?.micropython ?? byId('model').value}`;
    Object.assign(byId('micropython'), { href: `https://${address}/`, textContent: address });
    if (preset) onPreset(preset.name);
  };
  byId('model').onchange();
}

// Return the command that installs a package of the site. The address is escaped so that no shell
// alters it.
function command(name, then = '') {
  const { origin, pathname } = new URL(`packages/${name}.json`, location);
  const path = pathname.replace(/[^\w/.%-]/g, (letter) => `%${letter.charCodeAt(0).toString(16)}`);
  return `mpremote mip install --target / ${origin}${path}${then} + reset`;
}

// Show the mpremote commands for the wiring that is chosen.
export function showCommands() {
  const preset = byId('preset').value || OWN;
  byId('own-file').hidden = preset !== OWN;
  byId('upgrade-command').textContent = command('package');
  byId('install-command').textContent =
    preset === OWN ? command('package', ` + cp ${WIRING_FILE} :`) : command(preset);
}
