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
  appClose: 'Close',
  appShownElsewhere: '{name} is open in its own view.',
  appDomains: 'Can contact {domains}',
  appApprove: 'Approve',
  appDeny: 'Deny',
  appAsksTool: '{name} wants to use this tool:',
  appAsksLink: '{name} wants to open this link:',
  appAsksMessage: '{name} wants to send this message as you:',
  appAsksDownload: '{name} wants to download:',
  appAsksDisplay: '{name} wants to open over the page.',
  appAsksOther: '{name} asks for permission:',
};

export type AppLabels = typeof english;

export const appLabels: LabelSet<AppLabels> = { english, translations: lazy(() => import('./translations.js')) };
