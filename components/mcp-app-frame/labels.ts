import type { LabelSet } from '../../src/browser/labels.js';
import { lazy } from '../../src/lazy.js';

const english = {
  appName: 'App',
  appLoading: 'Loading app…',
  appFailed: 'This app could not be shown.',
  appRetry: 'Retry',
  appClosed: '{name} was closed.',
  appUnopened: 'The agent offers an app: {name}',
  appOpen: 'Open',
  appDomains: 'Can contact {domains}',
};

export type AppLabels = typeof english;

export const translations = lazy(() => import('./translations.js'));

export const appLabels: LabelSet<AppLabels> = { english, translations };
