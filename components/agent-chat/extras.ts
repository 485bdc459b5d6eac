// All that a conversation of plain questions and answers never shows. It loads as one chunk on first use.
import { mediaStyles } from '../../src/browser/media.js';
import { extraStyles } from './extra-styles.js';
import { fileStyles } from './file-styles.js';

export { renderReasoning, renderSteps, renderSubagent } from './asides.js';
export { CallList } from './call-list.js';
export { renderEditor, renderRegenerateQuestion } from './editor.js';
export { renderActivity, renderFiles } from './message-parts.js';
export { Questions } from './questions.js';
export { renderQueue } from './queue.js';

export const styles = [mediaStyles, fileStyles, extraStyles];
