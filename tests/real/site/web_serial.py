"""A stand-in for `navigator.serial`, whose one port is a pseudo-terminal.

As on USB, a board that restarts leaves, and comes back as a new port. A test can set `faults`:

refused     the name of the error with which the browser refuses to show its list of ports
busy        the port will not open
lost        the port is lost as soon as it is used, as on Linux after Thonny has used it
deaf        the count of interrupts that the board misses
"""

import os
import select

SCRIPT = """
window.faults = {};
window.counts = { chosen: 0, open: 0 };
const lost = () => new DOMException('The device has been lost.', 'NetworkError');
let ports = [];

function comeBack() {
  ports = [new Port()];
  navigator.serial.onconnect?.({ target: ports[0] });
}

class Port {
  async open() {
    if (faults.busy || !ports.includes(this)) {
      throw new DOMException('Failed to open serial port.', 'NetworkError');
    }
    let isOpen = true;
    counts.open++;
    this.close = async () => {
      isOpen = false;
      counts.open--;
    };
    this.readable = new ReadableStream({
      async pull(controller) {
        let hex = '';
        while (isOpen && !hex) hex = await serialRead().catch(() => Promise.reject(lost()));
        if (isOpen) controller.enqueue(Uint8Array.from(hex.match(/../g), (x) => parseInt(x, 16)));
      },
    }, { highWaterMark: 0 });
    this.writable = new WritableStream({
      async write(bytes) {
        if (faults.lost) throw lost();
        const text = new TextDecoder().decode(bytes);
        if (text.endsWith('\\x03')) this.isDeaf = faults.deaf-- > 0;
        if (!this.isDeaf) await serialWrite(text).catch(() => Promise.reject(lost()));
        if (text.endsWith('machine.reset()\\x04')) {
          setTimeout(() => { ports = []; }, 100);
          setTimeout(comeBack, 400);
        }
      },
    });
  }
}

async function requestPort() {
  if (!navigator.userActivation.isActive) throw new DOMException('No gesture', 'SecurityError');
  if (faults.refused) throw new DOMException('Refused', faults.refused);
  if (!(await serialIsPluggedIn())) throw new DOMException('No port selected.', 'NotFoundError');
  counts.chosen++;
  return (ports[0] ??= new Port());
}
const getPorts = async () => ((await serialIsPluggedIn()) ? ports : []);
const value = { requestPort, getPorts };
Object.defineProperty(navigator, 'serial', { value, configurable: true });
"""


class WebSerial:
    """Serves a page that has run SCRIPT. `plug_in` takes a terminal's file descriptor, or None."""

    def __init__(self, page):
        self.device = None
        page.expose_function("serialIsPluggedIn", lambda: self.device is not None)
        page.expose_function("serialRead", self._read)
        page.expose_function("serialWrite", self._write)

    def plug_in(self, device):
        self.device = device

    def _read(self):
        if not select.select([self.device], [], [], 0.01)[0]:
            return ""
        data = os.read(self.device, 4096)
        if not data:
            raise OSError("The device has been lost.")
        return data.hex()

    def _write(self, text):
        data = text.encode()
        while data:
            data = data[os.write(self.device, data) :]
