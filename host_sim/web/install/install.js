// The install page: joins its controls to the wiring, the board and the backup file.
import {
  chooseBackup, confirmRestore, download, downloadBackup, savesToRestore,
} from './backup.js';
import { withBoard } from './board.js';
import { fromBase64 } from './bytes.js';
import { MESSAGES } from './install-messages.js';
import { translated } from './language.js';
import { WiringForm } from './wiring-form.js';

const WIRING = 'tefuda_wiring.py';
const OWN = ''; // the value of the choice "My own wiring"

const element = (id) => document.getElementById(id);
const decoded = (pairs) => new Map(pairs.map(([path, base64]) => [path, fromBase64(base64)]));

// Show messages, each given in both languages, in a section's status line.
function say(section, messages, isProblem = false) {
  const status = section.querySelector('[role=status]');
  status.textContent = messages.map(translated).join(' ');
  status.classList.toggle('problem', isProblem);
}

// Make a button run `action(onProgress)`, and show its progress and the messages that it returns.
// Every button is disabled meanwhile.
function onClick(id, action) {
  const section = element(id).closest('section');
  const bar = section.querySelector('progress');
  const onProgress = (done) => {
    say(section, [MESSAGES[done === undefined ? 'connecting' : 'writing']()]);
    bar.hidden = false;
    if (done === undefined) bar.removeAttribute('value');
    else bar.value = done;
  };
  element(id).onclick = async () => {
    element('steps').disabled = true;
    try {
      say(section, await action(onProgress));
    } catch (error) {
      say(section, [error.words ?? MESSAGES.cut(error.message)], true);
    }
    [bar.hidden, element('steps').disabled] = [true, false];
  };
}

// Return the command that installs a preset, or with `keepsWiring` all but a wiring file.
// The address is escaped so that no shell alters it.
function mpremoteCommand(preset, keepsWiring) {
  const name = keepsWiring || preset === OWN ? 'package' : preset;
  const { origin, pathname } = new URL(`packages/${name}.json`, location);
  const path = pathname.replace(/[^\w/.%-]/g, (letter) => `%${letter.charCodeAt(0).toString(16)}`);
  const copyWiring = preset === OWN ? ` + cp ${WIRING} :` : '';
  return `mpremote mip install --target / ${origin}${path}${copyWiring} + reset`;
}

// Show the picture or the form, the download and the command that go with the user's choices.
function showChoices({ presets }) {
  const name = element('preset').value;
  const preset = presets[name];
  element('pins').hidden = element('own-file').hidden = Boolean(preset);
  element('picture').hidden = !preset;
  element('summary').textContent = preset ? translated(preset.summary) : '';
  if (preset) element('picture').src = `wiring-${name}.svg`;
  element('model').parentElement.hidden = Boolean(preset?.micropython);
  const image = preset?.micropython || element('model').value;
  element('micropython').href = `https://micropython.org/download/${image}/`;
  element('micropython').textContent = `micropython.org/download/${image}`;
  const isDefault = name === Object.keys(presets)[0];
  element('command').textContent = mpremoteCommand(name, isDefault && element('keep').checked);
}

function offerInstall(bundle) {
  const form = new WiringForm(element('pins'), bundle.template);
  const wiring = () => bundle.presets[element('preset').value]?.wiring ?? form.file();
  element('preset').prepend(...Object.keys(bundle.presets).map((name) => new Option(name)));
  element('preset').selectedIndex = 0;
  element('wiring').onchange = () => {
    element('keep').checked = false; // as `tefuda flash --board` replaces the board's wiring
    showChoices(bundle);
  };
  element('model').onchange = element('keep').onchange = () => showChoices(bundle);
  element('download-wiring').onclick = () => download(WIRING, wiring());
  showChoices(bundle);

  onClick('install', async (onProgress) => {
    const files = decoded(Object.entries(bundle.files));
    files.set(WIRING, new TextEncoder().encode(wiring()));
    const planner = ['plan_firmware', Number(element('keep').checked), [], bundle.mostGames];
    onProgress();
    return withBoard(bundle, async (board) => {
      const plan = await board.write(files, planner, onProgress);
      return [
        MESSAGES.installed(),
        ...Object.entries(plan.backups).map((pair) => MESSAGES.backedUp(...pair)),
        ...(plan.frozen ? [MESSAGES.onlyGames()] : []),
        ...(plan.kept_wiring ? [MESSAGES.keptWiring()] : []),
        ...(board.startsWatchdog ? [MESSAGES.watchdog()] : []),
      ];
    });
  });
}

function offerBackup(bundle) {
  onClick('download', async (onProgress) => {
    onProgress();
    downloadBackup(await withBoard(bundle, (board) => board.readSaves()), 'board');
    return [MESSAGES.downloaded()];
  });

  // Choosing the file and choosing the port are two clicks, since a browser wants one for each.
  let backup;
  onClick('choose', async () => {
    element('restore').disabled = true;
    backup = await chooseBackup();
    element('restore').disabled = !backup;
    return backup ? [MESSAGES.chosen()] : [];
  });
  onClick('restore', (onProgress) => {
    onProgress();
    return withBoard(bundle, async (board) => {
      if (!confirmRestore()) return [];
      const saves = savesToRestore(backup, 'board', await board.readSaves());
      await board.write(decoded(saves), ['plan_saves'], onProgress);
      return [MESSAGES.restored()];
    });
  });
}

async function start() {
  const bundle = await (await fetch('install.json', { cache: 'no-cache' })).json();
  offerInstall(bundle);
  offerBackup(bundle);
  const hasSerial = 'serial' in navigator;
  for (const each of document.querySelectorAll('.serial')) each.hidden = !hasSerial;
  element('no-serial').hidden = hasSerial;
  element('mpremote').open = !hasSerial;
  element('steps').disabled = false;
}

// install.html reports a failure.
export const ready = start();
