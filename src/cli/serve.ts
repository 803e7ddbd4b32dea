import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import sirv from "sirv";
import * as z from "zod";
import { InputError, UsageError } from "../core/errors.ts";
import { causeOf } from "./input.ts";
import { addFlags, optionsFor } from "./job-command.ts";
import { Report } from "./report.ts";

const LOOPBACK = "127.0.0.1";
const DEFAULT_PORT = 4680;
/** From the bundle in dist/lib. */
const APP_FOLDER = "../app";

/** Cross-origin isolation lets the page's workers share memory. */
const ISOLATION_HEADERS = new Map([
  ["Cross-Origin-Opener-Policy", "same-origin"],
  ["Cross-Origin-Embedder-Policy", "require-corp"],
]);

const SERVE_OPTIONS = z.object({
  port: z
    .int()
    .min(0)
    .max(65535)
    .optional()
    .meta({ description: `Port to listen on; 0 takes a free one. Without it, ${DEFAULT_PORT} or else a free one` }),
});

export function addServe(program: Command): void {
  const command = program.command("serve", { isDefault: true }).description("Serve the app to this computer (default)");
  addFlags(command, SERVE_OPTIONS)
    .allowExcessArguments()
    .action(async () => {
      // As the default command, this one receives every word that names no other.
      if (command.args.length > 0) throw new UsageError(`Unknown command "${command.args[0]}". See pointsight --help.`);
      const startTime = performance.now();
      const server = createAppServer();
      const port = await listen(server, optionsFor(command, SERVE_OPTIONS).port);
      const url = `http://${LOOPBACK}:${port}/`;
      new Report(command).result({ url, port }, performance.now() - startTime, [
        `Pointsight is at ${url}`,
        "Press Ctrl+C to stop.",
      ]);
    });
}

function createAppServer(): Server {
  const folder = fileURLToPath(new URL(APP_FOLDER, import.meta.url));
  if (!existsSync(join(folder, "index.html"))) throw new InputError(`The app is not in ${folder}. Run npm run build.`);
  // `dev` looks files up on each request, so a rebuild or an upgrade needs no restart.
  const serveFile = sirv(folder, { dev: true, etag: true });
  return createServer((request, response) => {
    response.setHeaders(ISOLATION_HEADERS);
    serveFile(request, response);
  });
}

/** Gives the port that was taken. */
async function listen(server: Server, requestedPort: number | undefined): Promise<number> {
  try {
    await once(server.listen(requestedPort ?? DEFAULT_PORT, LOOPBACK), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if (requestedPort === undefined) return listen(server, 0);
    throw new InputError(`Port ${requestedPort} cannot be used: ${causeOf(error)}. --port 0 takes a free one.`);
  }
}
