// Loads the files that the site was built with.
import { decoded } from './bytes.js';
import { fetchOwn } from './files.js';
import { GAMES_FOLDER, parseGame } from './game-file.js';

// Resolve to { files, games, helpers, wiring }. `files` are the firmware's, and `helpers` the
// modules that only the sandbox needs; each is a Map of paths and bytes. `games` are the site's
// extra games, and `wiring` has the constants of the console in the browser.
export async function loadFirmware() {
  const { files, helpers, wiring } = await (await fetchOwn('firmware.json')).json();
  const all = [...decoded(Object.entries(files))];
  const isGame = ([path]) => path.startsWith(`${GAMES_FOLDER}/`);
  return {
    files: new Map(all.filter((file) => !isGame(file))),
    games: all.filter(isGame).map(([path, bytes]) => parseGame(path, bytes)),
    helpers: decoded(Object.entries(helpers)),
    wiring,
  };
}
