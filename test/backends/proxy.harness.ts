import { request as forward } from 'node:http';

/** Passes a request on to the backend, so that the page finds it on its own origin. */
export const proxyTo = (backend) => (request, response) => {
  const { method, headers } = request;
  const onward = forward(backend.url + request.url, { method, headers }, (answer) =>
    answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
  );
  response.on('close', () => onward.destroy());
  request.pipe(onward).on('error', () => response.destroy());
};
