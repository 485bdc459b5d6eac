import { lazy } from '../lazy.js';
import type { LabelSet } from './labels.js';

const english = {
  loadImage: 'Load image from {host}',
  loadAudio: 'Load audio from {host}',
  loadVideo: 'Load video from {host}',
  mediaUnavailable: 'Media unavailable',
  copyCode: 'Copy code',
  codeCopied: 'Copied',
  codeCopyFailed: 'Could not copy',
  codeBlock: 'Code',
  markdownTable: 'Table',
  taskDone: 'Done',
  taskOpen: 'Not done',
};

export type ContentLabels = typeof english;

/** The strings of markdown and media. */
export const contentLabels: LabelSet<ContentLabels> = {
  english,
  translations: lazy(() => import('./content-translations.js')),
};
