// Loaded on first use: tools, state, activities, the rarer events and request options.
export { faithfulText } from '../../json/faithful.js';
export { addAnswers, answerInterrupt, finishCall, settleQuestions } from './answers.js';
export { extendFold } from './events.js';
export { prepare } from './patches.js';
export { reopenApprovals, rollBackWithCalls } from './roll-back.js';
export { readResult } from './side-request.js';
export { takeCalls } from './take-calls.js';
export { describeTools, runCall } from './tool-runner.js';
export { historyToSend, leaveOutLargest } from './trim-history.js';
