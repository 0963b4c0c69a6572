"""A stand-in for `navigator.serial`, whose one port is a pseudo-terminal."""

import os
import select

SCRIPT = """
const port = {
  async open() {
    if (window.isBusy) throw new DOMException('Failed to open serial port.', 'NetworkError');
    let isOpen = true;
    this.close = async () => {
      isOpen = false;
      window.closed_ports = (window.closed_ports ?? 0) + 1;
    };
    this.readable = new ReadableStream({
      async pull(controller) {
        let hex = '';
        while (isOpen && !hex) hex = await serialRead();
        if (isOpen) controller.enqueue(Uint8Array.from(hex.match(/../g), (x) => parseInt(x, 16)));
      },
    }, { highWaterMark: 0 });
    const write = (bytes) => serialWrite(new TextDecoder().decode(bytes));
    this.writable = new WritableStream({ write });
  },
};
const requestPort = async () => {
  if (!navigator.userActivation.isActive) throw new DOMException('No gesture', 'SecurityError');
  if (!(await serialIsPluggedIn())) throw new DOMException('No port selected.', 'NotFoundError');
  return port;
};
Object.defineProperty(navigator, 'serial', { value: { requestPort } });
"""


class WebSerial:
    """Gives a page the stand-in. `plug_in` joins it to a terminal's file descriptor."""

    def __init__(self, page):
        self.device = None
        page.expose_function("serialIsPluggedIn", lambda: self.device is not None)
        page.expose_function("serialRead", self._read)
        page.expose_function("serialWrite", self._write)
        page.add_init_script(SCRIPT)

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
