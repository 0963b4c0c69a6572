// The worker's half of sandbox.js, which puts MicroPython's own script before this one.
let pythonModule;

async function startPython({ wasm, files, module }) {
  const url = URL.createObjectURL(new Blob([wasm], { type: 'application/wasm' }));
  globalThis.python = await loadMicroPython({ url }); // global, for a debugger and for the tests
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
