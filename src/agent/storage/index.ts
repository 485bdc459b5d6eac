// Loaded only for a thread that a store or the server keeps.
export { loadOlder, restore } from './restore.js';
export { shelfOf } from './shelf.js';
