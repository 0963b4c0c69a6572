// The worker's half of sandbox.js, which puts MicroPython's own script before this one.
let pythonModule;

async function startPython({ wasm, files, module }) {
  // MicroPython can only fetch its WebAssembly, and here no address can be fetched.
  const blockedFetch = fetch;
  globalThis.fetch = async () =>
    new Response(wasm, { headers: { 'Content-Type': 'application/wasm' } });
  globalThis.python = await loadMicroPython({ url: 'micropython.wasm' }); // global for the tests
  globalThis.fetch = blockedFetch;
  for (const [path, bytes] of files) {
    python.FS.mkdirTree(`/${path}`.replace(/[^/]*$/, ''));
    python.FS.writeFile(path, bytes);
  }
  pythonModule = python.pyimport(module);
}

// The first message starts Python, and each of the others is a call.
onmessage = ({ ports: [port] }) => {
  port.onmessage = async ({ data }) => {
    try {
      const result = pythonModule ? pythonModule[data.name](...data.args) : await startPython(data);
      port.postMessage({ result });
    } catch (error) {
      port.postMessage({ error: String(error) });
    }
  };
};
