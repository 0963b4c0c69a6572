// MicroPython's raw REPL, over a port of Web Serial. npm's micropython-ctl needs Node for that.
import { fromText } from './bytes.js';
import { sleep, within } from './timing.js';

const SILENCE_MS = 10_000;
const STOPPING_MS = 200; // for a program to end after Ctrl-C
const INTERRUPTING_MS = 6000; // a board that is starting, or is busy, can miss a Ctrl-C
const [CTRL_A, CTRL_C, CTRL_D] = ['\x01', '\x03', '\x04'];
const PROMPT = 'raw REPL; CTRL-B to exit\r\n>';

// A connection to a board. Each method rejects if the board falls silent or the port is lost.
export class RawRepl {
  received = ''; // and not yet consumed
  decoder = new TextDecoder();
  reading = null; // a read that outlasted its time limit, and whose data must not be lost

  // `port` must be open.
  constructor(port) {
    this.port = port;
    this.reader = port.readable.getReader();
    this.writer = port.writable.getWriter();
  }

  write(text) {
    return within(SILENCE_MS, this.writer.write(fromText(text)));
  }

  // Consume the text up to a marker, and return it. It must arrive within `ms`.
  async readUntil(marker, ms = SILENCE_MS) {
    const deadline = Date.now() + ms;
    while (!this.received.includes(marker)) {
      this.reading ??= this.reader.read();
      const { value, done } = await within(deadline - Date.now(), this.reading);
      this.reading = null;
      if (done) throw new DOMException('The port has closed.', 'NetworkError');
      this.received += this.decoder.decode(value, { stream: true });
      if (Date.now() > deadline) throw new DOMException('no answer', 'TimeoutError');
    }
    const end = this.received.indexOf(marker);
    const before = this.received.slice(0, end);
    this.received = this.received.slice(end + marker.length);
    return before;
  }

  // Stop whatever the board is running, and enter the raw REPL.
  async enter() {
    for (const deadline = Date.now() + INTERRUPTING_MS; ;) {
      await this.write(`\r${CTRL_C}`);
      await sleep(STOPPING_MS);
      await this.write(`\r${CTRL_A}`);
      try {
        return await this.readUntil(PROMPT, 2 * STOPPING_MS);
      } catch (error) {
        if (error.name !== 'TimeoutError' || Date.now() > deadline) throw error;
      }
    }
  }

  // Restart MicroPython with an empty heap. It runs boot.py, but not main.py.
  async softReset() {
    await this.write(CTRL_D);
    await this.readUntil('soft reboot\r\n');
    await this.readUntil(PROMPT);
  }

  // Start some Python, without waiting for it to end.
  async start(code) {
    await this.write(code + CTRL_D);
    await this.readUntil('OK');
  }

  // Run some Python, and return the last line that it printed. Reject if it raises.
  async run(code, ms = SILENCE_MS) {
    await this.start(code);
    const printed = await this.readUntil(CTRL_D, ms);
    const traceback = await this.readUntil(`${CTRL_D}>`);
    const lastLine = (text) => text.trim().split('\n').at(-1);
    if (traceback) throw new Error(lastLine(traceback));
    return lastLine(printed);
  }

  // Close the port. A board that has restarted or been unplugged is gone already, which is fine.
  async close() {
    const stopping = Promise.allSettled([this.reader.cancel(), this.writer.abort()]);
    await within(SILENCE_MS, stopping).catch(() => {});
    this.reader.releaseLock();
    this.writer.releaseLock();
    await this.port.close().catch(() => {});
  }
}
