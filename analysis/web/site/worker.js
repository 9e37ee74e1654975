// The worker's script follows Go's wasm_exec.js. Its first message is the address of the
// program, which then takes the messages itself.

/** @param {string} address */
async function runProgram(address) {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`${address} gives the status ${response.status}`);
  let loaded = 0;
  const counter = new TransformStream({
    transform(part, parts) {
      postMessage({ loaded: loaded += part.length });
      parts.enqueue(part);
    },
  });
  // A plain host may compress nothing, and may not know WebAssembly's type.
  const program = new Response(response.body.pipeThrough(counter).pipeThrough(new DecompressionStream('gzip')), { headers: { 'Content-Type': 'application/wasm' } });
  const go = new (Reflect.get(self, 'Go'))();
  const { instance } = await WebAssembly.instantiateStreaming(program, go.importObject);
  await go.run(instance);
  throw new Error('it has stopped');
}

onmessage = ({ data }) => runProgram(data).catch((error) => postMessage({ failure: String(error.message) }));
