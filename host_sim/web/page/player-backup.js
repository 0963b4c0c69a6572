// The player's buttons that download and restore its saves.
import { chooseBackup, confirmRestore, downloadBackup, savesToRestore } from './backup.js';
import { showNote } from './messages.js';
import { replaceStored, stored } from './saves.js';

const NO_STORAGE = [
  'This browser is not letting Tefuda use its storage. Nothing was changed.',
  'このブラウザでは保存領域を使えません。何も変更していません。',
];

function onClick(selector, action) {
  document.querySelector(selector).onclick = async ({ target }) => {
    target.blur(); // so that Space and Enter are A again
    showNote();
    try {
      await action();
    } catch (error) {
      showNote(error.words ?? NO_STORAGE);
    }
  };
}

// Make the buttons work. `getSaves` returns the running game's Saves, if there is one, and
// `restart` is called after a restore.
export function offerBackup(getSaves, restart) {
  onClick('#download', () => {
    downloadBackup(getSaves()?.failing ? getSaves().inMemory() : stored(), 'browser');
  });
  onClick('#restore', async () => {
    const backup = await chooseBackup();
    if (!backup || !confirmRestore()) return;
    replaceStored(savesToRestore(backup, 'browser', stored()));
    restart();
  });
}
