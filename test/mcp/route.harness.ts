import { text } from 'node:stream/consumers';

/** The bridge takes no requests from pages, so the page's own server passes them on. */
export const mcpRoute = (url) => async (request, response) => {
  if (request.method !== 'POST') return response.writeHead(405).end();
  const headers = { accept: request.headers.accept, 'content-type': 'application/json' };
  const answer = await fetch(url, { method: 'POST', headers, body: await text(request) });
  response.writeHead(answer.status, headers).end(await answer.text());
};
