// Loaded into each dev server, so that a test asks nothing of the network: Next looks for updates.
const { fetch } = globalThis;
globalThis.fetch = (input, init) => {
  const url = String(input.url ?? input);
  const isRemote = /^https?:\/\/(?!(localhost|127\.0\.0\.1)[:/])/.test(url);
  return isRemote ? Promise.reject(new Error(`a test may not fetch ${url}`)) : fetch(input, init);
};
