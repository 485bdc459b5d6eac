/**
 * Goes in front of a widget's HTML and logs what its policy blocks, which only its own document is told. No guard
 * rests on it. It is one line, so that the widget's line numbers hold.
 */
export const VIOLATION_LOGGER = [
  "<script>document.currentScript.remove();addEventListener('securitypolicyviolation',(event)=>parent.postMessage({",
  "jsonrpc:'2.0',method:'notifications/message',params:{level:'error',logger:'content-security-policy',",
  "data:{blocked:event.blockedURI,directive:event.effectiveDirective}}},'*'),true)</script>",
].join('');
