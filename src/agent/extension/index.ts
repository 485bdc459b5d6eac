// Loaded on first use: tools, state, activities, the rarer events and request options.
export { addAnswers, answerInterrupt, cancellations, finishCall, isAnswered, settleQuestions } from './answers.js';
export { describePage } from './describe-page.js';
export { extendFold } from './events.js';
export { prepare } from './patches.js';
export { rollBackWithCalls } from './roll-back.js';
export { reopenInterrupts, spendAnswers } from './sent-answers.js';
export { sideRequest } from './side-request.js';
export { slice } from './state-events.js';
export { endSubagents, keepSubagentsOf } from './subagents.js';
export { takeCalls } from './take-calls.js';
export { startCall } from './tool-runner.js';
export { historyToSend, leaveOutLargest } from './trim-history.js';
