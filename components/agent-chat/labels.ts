import type { LabelSet } from '../../src/browser/labels.js';
import { lazy } from '../../src/lazy.js';
import { english, type ChatLabels } from './english.js';

export const chatLabels: LabelSet<ChatLabels> = { english, translations: lazy(() => import('./translations.js')) };
