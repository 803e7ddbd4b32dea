import { serve } from "./service.ts";

addEventListener("message", ({ ports: [port] }) => serve(port), { once: true });

// No event tells a page that its worker has died, but the worker's lock then comes free. Plain HTTP has no locks.
const lockName = `worker ${Math.random()}`;
void navigator.locks?.request(lockName, () => new Promise(() => postMessage(lockName)));
