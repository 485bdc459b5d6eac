import type { LabelSet } from '../../src/browser/labels.js';
import { lazy } from '../../src/lazy.js';
import { english, type FirstLabels } from './english.js';

export const chatLabels: LabelSet<FirstLabels> = { english, translations: lazy(() => import('./translations.js')) };
