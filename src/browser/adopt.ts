import type { CSSResult } from 'lit';

/** Adds the styles of code that loaded late to a root. They override the sheets that it has, unless they go `beneath`. */
export function adopt(root: DocumentOrShadowRoot, styles: readonly CSSResult[], { beneath = false } = {}): void {
  const present = root.adoptedStyleSheets;
  const missing = [...new Set(styles.map(({ styleSheet }) => styleSheet!))].filter((sheet) => !present.includes(sheet));
  if (missing.length) root.adoptedStyleSheets = beneath ? [...missing, ...present] : [...present, ...missing];
}
