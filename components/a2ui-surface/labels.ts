import type { LabelSet } from '../../src/browser/labels.js';
import { lazy } from '../../src/lazy.js';

const english = {
  surfaceBuilding: 'Building the view…',
  surfaceRetrying: 'Correcting the view (try {attempt} of {maxAttempts})…',
  surfaceFailed: 'The view could not be built.',
};

export const activityLabels: LabelSet<typeof english> = {
  english,
  translations: lazy(() => import('./translations.js')),
};
