/** False for text that reads the same without the parser. */
export const hasMarkdown = (text: string): boolean =>
  /[\\`*_~[\n\r]|\$\$|&#?\w+;|^\s*(?:>|---|(?:#+|[+-]|\d+[.)])(?:\s|$))/.test(text);
