// A plain web server for the site, on loopback. It compresses nothing and sets no special header.
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";

const self = fileURLToPath(import.meta.url);
const site = path.resolve(self, "../../../build/ports/site");
const USUAL_PORT = 6809; // stored work belongs to an address, so the port must not wander
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

// `folder` is where the site appears, as in "/" or "/tools/blitsmith/".
export async function serve(port, folder) {
  const server = http.createServer((request, response) => {
    const name = request.url.split("?")[0];
    const file = path.join(site, path.posix.normalize(`/${name.slice(folder.length) || "index.html"}`));
    fs.readFile(file, (error, bytes) => {
      if (error || !name.startsWith(folder)) response.writeHead(404).end();
      else
        response.writeHead(200, { "Content-Type": TYPES[path.extname(file)] ?? "application/octet-stream" }).end(bytes);
    });
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, address: `http://127.0.0.1:${server.address().port}${folder}` };
}

if (process.argv[1] === self) {
  const port = process.argv[2] ?? USUAL_PORT;
  try {
    const { address } = await serve(Number(port), "/");
    console.log(
      `The studio is at ${address}\nCtrl+C stops it. To publish it, copy build/ports/site to any web server.`,
    );
  } catch (error) {
    console.error(`Cannot serve on port ${port}: ${error.message}. Name another: ./do studio PORT`);
    process.exitCode = 1;
  }
}
