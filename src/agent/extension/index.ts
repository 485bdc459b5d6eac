// Loaded on first use: tools, state, activities, the rarer events and request options.
export { extendFold, prepare } from './events.js';
export { readResult } from './side-request.js';
export { takeCalls } from './take-calls.js';
export { describeTools, runCall } from './tool-runner.js';
export { trimHistory } from './trim-history.js';
