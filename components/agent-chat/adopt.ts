import type { CSSResult } from 'lit';

/** Adds the styles of code that loaded late to an element's shadow root. */
export function adopt({ shadowRoot }: Element, ...styles: CSSResult[]): void {
  shadowRoot!.adoptedStyleSheets = [
    ...new Set([...shadowRoot!.adoptedStyleSheets, ...styles.map(({ styleSheet }) => styleSheet!)]),
  ];
}
