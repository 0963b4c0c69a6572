// Runs MicroPython where it cannot reach the page. Python can call any JavaScript around it, and a
// game is a stranger's code, so there are three barriers:
//
// - A sandboxed frame has an origin of its own, with no storage, offline copy or serial ports.
// - That frame's Content Security Policy allows no requests.
// - Python runs in a worker of that frame. A worker cannot navigate or use WebRTC, which the policy
//   would not stop, and an endless loop in it does not freeze the page.
//
// Whatever a call returns is as untrusted as the game.
import { make } from './elements.js';
import { fetchOwn } from './files.js';

// Chromium will not start a module from a blob in such a frame, so the worker has a data: address.
const FRAME = `
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:">
<script>
  onmessage = ({ data, ports }) => {
    const worker = new Worker('data:text/javascript,' + encodeURIComponent(data), { type: 'module' });
    worker.onerror = () => parent.postMessage('failed', '*');
    worker.postMessage(null, ports);
  };
</script>`;

// The worker can fetch nothing, so the page does that for it, once.
const text = async (name) => (await fetchOwn(name)).text();
const runtime = Promise.all([
  text('micropython.js'),
  text('sandbox-worker.js'),
  fetchOwn('micropython.wasm').then((response) => response.arrayBuffer()),
]);
runtime.catch(() => {}); // `start` reports it

// One MicroPython, with one module whose functions the page can call.
export class Sandbox {
  frame = make('iframe', { sandbox: 'allow-scripts', srcdoc: FRAME, hidden: true });
  channel = new MessageChannel();
  callers = []; // a function for each answer that is awaited, in order

  // Load MicroPython, write a Map of paths and bytes to its file system, and import a module.
  async start(files, module) {
    const [micropython, worker, wasm] = await runtime;
    await new Promise((resolve) => {
      this.frame.onload = resolve;
      document.body.append(this.frame);
    });
    const answer = (reply) => this.callers.shift()?.(reply);
    this.channel.port1.onmessage = ({ data }) => answer(data);
    this.onFailure = ({ source }) => {
      if (source === this.frame.contentWindow) answer({ error: 'the worker has failed' });
    };
    addEventListener('message', this.onFailure);
    this.frame.contentWindow.postMessage(`${micropython}\n${worker}`, '*', [this.channel.port2]);
    await this.send({ wasm, files, module });
  }

  // Call one of the module's functions with strings, numbers or booleans. Resolve to its result.
  call(name, ...args) {
    return this.send({ name, args });
  }

  async send(message) {
    this.channel.port1.postMessage(message);
    const { result, error } = await new Promise((resolve) => this.callers.push(resolve));
    if (error) throw new Error(error);
    return result;
  }

  // End MicroPython, even in the middle of a call. Such a call is never answered.
  close() {
    removeEventListener('message', this.onFailure);
    this.channel.port1.close();
    this.frame.remove();
  }
}
