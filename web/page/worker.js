// Runs the tasks that a `Lane` sends, in their order.

// A static import would lose the messages that come while the module loads.
const loading = import("./tasks.js");

self.onmessage = async ({ data: [name, parameters] }) => {
  try {
    self.postMessage({ value: Reflect.get(await loading, name)(...parameters) });
  } catch (error) {
    self.postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
};
