import { isSecretName, REDACTED } from '../../redact/secrets.js';
import { isField, isSecretField } from '../forms/secret-fields.js';
import type { Timeline } from './timeline.js';

const CONTROL =
  'a[href], button, summary, label, input, select, textarea, [role=button], [role=link], [role=tab], [role=menuitem], [role=option], [role=checkbox], [role=radio], [role=switch]';
const IGNORED = '[data-trajectory=ignore i]';
const OPTED_IN = '[data-trajectory=record i]';
const HOLDS_TYPING = 'input, select, textarea, [contenteditable], script, style';
const LABEL_LENGTH = 80;
/** A pause this long in typing ends one `input` event. */
const TYPING_PAUSE_MS = 1000;

const elementsOf = (event: Event): Element[] => event.composedPath().filter((node) => node instanceof Element);
const within = (path: Element[], selector: string): boolean => path.some((element) => element.matches(selector));

function shownText(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.matches(`${IGNORED}, ${HOLDS_TYPING}`)) return '';
  const slotted = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
  return Array.from(slotted.length ? slotted : (node.shadowRoot ?? node).childNodes, shownText).join('');
}

/** Says which element this is. Only a control's name is read: other text may be the user's own. */
function describe(element: Element, path: Element[], timeline: Timeline): Record<string, unknown> {
  const named = isField(element) ? element.labels?.[0] : element.matches(CONTROL) && element;
  const editable = element instanceof HTMLElement && element.isContentEditable;
  const label = element.getAttribute('aria-label') ?? (named && !editable ? shownText(named) : '');
  const masked = (text: string | null): string | undefined => (text ? timeline.mask.text(text) : undefined);
  return {
    tag: element.localName,
    id: masked(element.id),
    name: masked(element.getAttribute('name')),
    type: masked(element.getAttribute('type')),
    role: masked(element.getAttribute('role')),
    label: masked(label.replace(/\s+/g, ' ').trim())?.slice(0, LABEL_LENGTH),
    href: element instanceof HTMLAnchorElement ? timeline.mask.url(element.href) : undefined,
    within: path
      .slice(path.indexOf(element) + 1)
      .flatMap(({ localName }) => (localName.includes('-') ? localName : [])),
  };
}

const isToggle = (element: Element): boolean => element.matches('input[type=checkbox i], input[type=radio i]');

function valueOf(element: Element): string {
  if (isToggle(element)) return String((element as HTMLInputElement).checked);
  return isField(element) ? element.value : (element.textContent ?? '');
}

/** A generated form often says what a field is for only in its label. */
const isLabelledSecret = (field: Element): boolean =>
  isField(field) &&
  [field.ariaLabel, field.getAttribute('placeholder'), ...Array.from(field.labels ?? [], shownText)].some(
    (label) => label && isSecretName(label),
  );

/** Records clicks and input, through open shadow roots, until `signal` aborts. */
export function watchInteractions(timeline: Timeline, signal: AbortSignal): void {
  const listen = (type: string, listener: (event: Event) => void): void =>
    addEventListener(type, listener, { capture: true, passive: true, signal });
  // A custom field may be secret by its host's attributes alone.
  const isSecret = (path: Element[]): boolean =>
    isLabelledSecret(path[0]!) ||
    path.some((element, index) => (!index || element.shadowRoot?.contains(path[0]!)) && isSecretField(element));

  // A value may have been filled in with no `input` event, or before the recording began.
  const notice = (path: Element[]): void => {
    const [field] = path;
    if (field && isSecret(path) && isField(field) && !isToggle(field))
      timeline.mask.rememberTyped(field, valueOf(field), true);
  };
  listen('focusin', (event) => notice(elementsOf(event)));
  listen('submit', ({ target }) => {
    if (target instanceof HTMLFormElement) for (const field of target.querySelectorAll('input')) notice([field]);
  });

  listen('click', (event) => {
    const path = elementsOf(event);
    const element = path.find((each) => each.matches(CONTROL)) ?? path[0];
    if (element && !within(path, IGNORED)) timeline.record('click', { target: describe(element, path, timeline) });
  });

  listen('input', (event) => {
    const path = elementsOf(event);
    const [field] = path;
    if (!field) return;
    const value = valueOf(field);
    const secret = isSecret(path);
    const ignored = within(path, IGNORED);
    const shown = !secret && !ignored && within(path, OPTED_IN);
    if (!shown && !isToggle(field)) timeline.mask.rememberTyped(field, value, secret);
    if (ignored) return;
    timeline.recordLatest(field, TYPING_PAUSE_MS, 'input', () => ({
      target: describe(field, path, timeline),
      value: secret ? undefined : shown ? timeline.mask.text(value) : REDACTED,
    }));
  });
}
