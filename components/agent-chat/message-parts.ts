import type { ActivityMessage, ContentPart } from '@ag-ui/core';
import { html, type TemplateResult } from 'lit';
import { createMedia, type MediaOptions } from '../../src/browser/media.js';
import { safeLink } from '../../src/browser/url-policy.js';
import { asText, isObject } from '../../src/json/values.js';
import { inSheets } from '../../src/browser/sheets.js';

export interface PartContext extends Pick<MediaOptions, 'mediaHosts' | 'labels'> {
  /** Addresses that the page's own upload function gave. */
  uploaded: ReadonlySet<string>;
  unnamed: string;
}

function link(kind: string, name: string, url = ''): TemplateResult {
  const href = url && safeLink(url);
  // A title alone would not say where a source leads.
  const host = kind === 'source' && href && name !== url ? html`<small>${new URL(href).host}</small>` : undefined;
  return href
    ? html`<a class=${kind} part=${kind} href=${href} title=${href} target="_blank" rel="noopener noreferrer"
        ><bdi>${inSheets(name)}</bdi>${host}</a
      >`
    : html`<span class=${kind} part=${kind}><bdi>${inSheets(name)}</bdi></span>`;
}

function file(
  type: string,
  url: string,
  name: string,
  { mediaHosts, labels, uploaded, unnamed }: PartContext,
): unknown {
  const kind = (['image', 'audio', 'video'] as const).find((each) => type.startsWith(each));
  if (!kind || !url) return link('file', name || unnamed, /^https?:|^\//i.test(url) ? url : '');
  return createMedia({ kind, url, alt: name || unnamed, labels, mediaHosts: uploaded.has(url) ? '*' : mediaHosts });
}

/** The attachments among a message's content parts. */
export function renderFiles(parts: ContentPart[], context: PartContext): unknown {
  const files = parts.flatMap((part) => {
    if (part.type === 'text' || !isObject(part.source)) return [];
    const { source } = part;
    const inline = source.type === 'data' ? `data:${source.mimeType};base64,${source.value}` : '';
    return [
      file(
        asText(part.type),
        source.type === 'url' ? asText(source.value) : inline,
        asText(part.metadata?.filename),
        context,
      ),
    ];
  });
  return files.length ? html`<div class="files">${files}</div>` : undefined;
}

/** A source or a file. No other activity shows without a view. */
export function renderActivity({ activityType, content }: ActivityMessage, context: PartContext): unknown {
  if (!/^(source-url|source-document|file|reasoning-file)$/.test(activityType)) return undefined;
  const url = asText(content?.url);
  const name = asText(content?.title ?? content?.filename);
  if (activityType.startsWith('source'))
    return link('source', name || url || context.unnamed, /^https?:/i.test(url) ? url : '');
  return html`<div class="files">${file(asText(content?.mediaType), url, name, context)}</div>`;
}
