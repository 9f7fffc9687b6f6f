// The two things that serve the page: the program, and a plain web server with the static site.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { createInterface } from 'node:readline';

export const program = 'build/release/cairnway';
const site = 'build/site';
const types = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** Runs `cairnway serve` on a free port of loopback. */
export async function startServer(words = [], environment = {}) {
  const server = spawn(
    program,
    ['serve', ...(words.includes('--port') ? [] : ['--port', '0']), ...words],
    {
      stdio: ['ignore', 'pipe', 'ignore'],
      env: { ...process.env, ...environment },
    },
  );
  const ended = once(server, 'exit');
  const failed = ended.then(() => Promise.reject(new Error('the server did not start')));
  const [line] = await Promise.race([once(createInterface(server.stdout), 'line'), failed]);
  const url = new URL(/http:\S+/.exec(line)[0]).href;
  return {
    url,
    async ask(request) {
      const response = await fetch(`${url}v1/query`, {
        method: 'POST',
        body: JSON.stringify(request),
      });
      return response.json();
    },
    stop() {
      server.kill();
      return ended;
    },
  };
}

/** Serves the site below a folder, as a host of project pages does. */
export async function startSite() {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
    const name = /^\/demo\/(.*)/.exec(path)?.[1];
    const content = name && (await readFile(join(site, name)).catch(() => null));
    response.writeHead(content ? 200 : 404, { 'Content-Type': types[extname(path)] ?? '' });
    response.end(content);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/demo/`,
    stop: () => server.close().closeAllConnections(),
  };
}
