// Chooses and opens the board's serial port, and finds it again after the board has restarted.
import { problem } from './install-messages.js';
import { sleep } from './timing.js';

const RETURNING_MS = 5000; // for a board to come back on USB after a restart
const RELEASING_MS = 1000; // for another program to let go of the port
const POLL_MS = 100;
const FIRST_USB_ON_ANDROID = 148; // Chrome 138 to 147 has Web Serial there for Bluetooth alone

let port;

// Return the name of the message that says why this browser cannot reach a board, if it cannot.
export function whyNoSerial() {
  const [, androidChrome] = navigator.userAgent.match(/Android.*Chrome\/(\d+)/) ?? [];
  if (androidChrome < FIRST_USB_ON_ANDROID) return 'android';
  if (!navigator.serial) return isSecureContext ? 'noSerial' : 'noHttps';
  return undefined;
}

// Let the user choose a port, from the devices of these USB vendors.
export async function choosePort(vendors) {
  const filters = vendors.map((usbVendorId) => ({ usbVendorId }));
  port = await navigator.serial.requestPort({ filters }).catch((error) => {
    throw problem(error.name === 'NotFoundError' ? 'noPort' : 'refused');
  });
  // A board that has restarted is a new port, which the page may use without asking again.
  navigator.serial.onconnect = ({ target }) => {
    port = target;
  };
}

// Resolve to whether `attempt` resolves to true within `ms`. It is repeated until then.
async function succeedsWithin(ms, attempt) {
  for (const deadline = Date.now() + ms; !(await attempt()); await sleep(POLL_MS)) {
    if (Date.now() > deadline) return false;
  }
  return true;
}

// Open the chosen port, and return it.
export async function openPort() {
  const isThere = async () => (await navigator.serial.getPorts()).includes(port);
  const opens = () =>
    port.open({ baudRate: 115200 }).then(
      () => true,
      () => false,
    );
  if (!(await succeedsWithin(RETURNING_MS, isThere))) throw problem('gone');
  if (!(await succeedsWithin(RELEASING_MS, opens))) throw problem('busy');
  return port;
}
