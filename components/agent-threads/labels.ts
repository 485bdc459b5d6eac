import { lazy } from '../../src/lazy.js';

const english = {
  threads: 'Conversations',
  threadNew: 'New conversation',
  threadUntitled: 'Untitled',
  threadsEmpty: 'No conversations yet',
  threadRename: 'Rename',
  threadExport: 'Export',
  threadDelete: 'Delete',
  threadDeleteQuestion: 'Delete this conversation?',
  threadKeep: 'Keep',
};

export type ThreadLabels = typeof english;
export const threadLabels = { english, translations: lazy(() => import('./translations.js')) };
