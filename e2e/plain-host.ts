import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";

/** Serves the built app at /app/ with no special headers, for the length of `use`. */
export async function withPlainHost(use) {
  const server = createServer(sirv("dist")).listen(0, "127.0.0.1");
  const stop = () => server.close().closeAllConnections();
  try {
    await once(server, "listening");
    await use(`http://127.0.0.1:${server.address().port}/app/`, stop);
  } finally {
    stop();
  }
}
