import type { ContentPart } from '@ag-ui/core';
import type { ContentBlock } from './types.js';

/** A checked block as a reader or a model can take it in: its text, or else what kind of thing it is. */
export function blockText({ type, text, uri, mimeType, resource }: ContentBlock): string {
  if (type === 'text') return text!;
  if (type === 'resource') return resource!.text ?? `[${resource!.uri}]`;
  return `[${type === 'resource_link' ? uri : mimeType}]`;
}

/** Checked blocks as the content of an AG-UI user message. */
export function toUserContent(blocks: ContentBlock[]): string | ContentPart[] {
  const parts = blocks.map((block): ContentPart => {
    const { type, data, mimeType } = block;
    if (type !== 'image' && type !== 'audio') return { type: 'text', text: blockText(block) };
    return { type, source: { type: 'data', value: data!, mimeType: mimeType! } };
  });
  return parts.every(({ type }) => type === 'text') ? blocks.map(blockText).join('\n') : parts;
}

/** An absolute http or https address without credentials, in its normal form. */
export function webAddress(address: string): string | undefined {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url.href : undefined;
}
