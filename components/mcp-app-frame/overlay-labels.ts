import type { LabelSet } from '../../src/browser/labels.js';
import { translations } from './labels.js';

const english = {
  appClose: 'Close',
  appShownElsewhere: '{name} is open in its own view.',
  appApprove: 'Approve',
  appDeny: 'Deny',
  appAsksTool: '{name} wants to use this tool:',
  appAsksLink: '{name} wants to open this link:',
  appAsksMessage: '{name} wants to send this message as you:',
  appAsksDownload: '{name} wants to download:',
  appAsksDisplay: '{name} wants to open over the page.',
  appAsksOther: '{name} asks for permission:',
};

export type OverlayLabels = typeof english;

/** The strings of prompts and of a widget's own view. */
export const overlayLabels: LabelSet<OverlayLabels> = { english, translations };
