import { reworded } from '../../src/browser/labels.js';
import type { AgentChat } from './agent-chat.js';
import type { FirstLabels } from './english.js';

export const furtherEnglish = {
  approve: 'Approve',
  deny: 'Deny',
  submit: 'Submit',
  invalidJson: 'Enter valid JSON.',
  answerInDoubt: 'Your answer may have arrived already. Submit it again only if it had no effect.',
  toolInput: 'Input',
  toolOutput: 'Output',
  toolPreparing: 'Preparing',
  toolAsking: 'Needs approval',
  toolAnswered: 'Answered',
  toolDenied: 'Denied',
  toolInterrupted: 'Interrupted',
  removeFile: 'Remove {name}',
  tooManyFiles: '{name} was left out: a message can have {count} files.',
  fileTooLarge: '{name} is larger than {size}.',
  fileWrongType: '{name} is not an accepted type ({types}).',
  fileFailed: '{name} could not be attached: {reason}',
};

export type ChatLabels = FirstLabels & typeof furtherEnglish;

/** Every label of a chat. A translation has them all, and so `words` lacks these only in English. */
export function allWords({ settings, words }: AgentChat): ChatLabels {
  return { ...reworded(furtherEnglish, settings.labels), ...words };
}
