import { safeFileName } from '../file-name.js';
import { MAX_WIDGET_DOWNLOAD_BYTES } from '../limits.js';
import { webAddress } from './content.js';
import { bytesOf } from './resource.js';
import type { ContentBlock, McpServer, ResourceContent } from './types.js';

function lastSegment(uri: string): string {
  const segment = uri.split(/[?#]/, 1)[0]!.split('/').at(-1)!;
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/** What a file is saved as, without the folder that the widget may have named. */
export function fileName({ type, name, uri, resource }: ContentBlock): string {
  const wanted = type === 'resource' ? lastSegment(resource!.uri!) : name || lastSegment(uri!);
  return safeFileName(wanted.split(/[/\\]/).at(-1)!);
}

const inlineBody = ({ text, blob = '' }: ResourceContent): BodyInit => text ?? bytesOf(blob);

async function open(file: ContentBlock, server: McpServer | undefined, signal: AbortSignal): Promise<Response> {
  if (file.type === 'resource') return new Response(inlineBody(file.resource!));
  const url = webAddress(file.uri!);
  if (url) return fetch(url, { credentials: 'omit', referrerPolicy: 'no-referrer', signal });
  const content = (await server?.readResource({ uri: file.uri! }))?.contents[0];
  return content ? new Response(inlineBody(content)) : Response.error();
}

/** Gathers the files that a widget offers. A link is fetched without the page's credentials, or read from the server. */
export async function readFiles(
  contents: ContentBlock[],
  server: McpServer | undefined,
  signal: AbortSignal,
): Promise<File[]> {
  const files: File[] = [];
  let room = MAX_WIDGET_DOWNLOAD_BYTES;
  for (const content of contents) {
    const name = fileName(content);
    const response = await open(content, server, signal);
    if (!response.ok) throw new Error(`${name} could not be fetched.`);
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    const write = (chunk: Uint8Array<ArrayBuffer>): void => {
      room -= chunk.length;
      if (room < 0) throw new Error(`It is past the limit of ${MAX_WIDGET_DOWNLOAD_BYTES} bytes.`);
      chunks.push(chunk);
    };
    await response.body?.pipeTo(new WritableStream({ write }));
    // With its own type, an HTML file at a blob address would run as the page.
    files.push(new File(chunks, name, { type: 'application/octet-stream' }));
  }
  return files;
}
