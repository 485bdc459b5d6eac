import { overlayStyles } from './overlay-styles.js';

export { renderPrompt } from './prompt.js';
export { Requests } from './requests.js';

export function adoptOverlayStyles(root: ShadowRoot): void {
  const sheet = overlayStyles.styleSheet!;
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
}
