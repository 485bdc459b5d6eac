/** Bytes in a request to `createAgentHandler`: a long thread with several inline attachments fits. */
export const MAX_REQUEST_BYTES = 32 * 1024 * 1024;
