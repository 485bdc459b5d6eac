import type { ReactiveElement } from 'lit';
import type { InlineContext } from '../src/a2ui/component.js';
import { type LabelSet, LabelsController, reworded } from '../src/browser/labels.js';
import { lazy } from '../src/lazy.js';
import { english } from './english.js';

/** Hands `show` the strings in the surface's language: now, and again if a translation has to load first. */
type LabelReader<T> = (context: InlineContext, show: (labels: T) => void) => void;

export function labelsFrom<T extends Record<string, string>>(set: LabelSet<T>): LabelReader<T> {
  const controllers = new WeakMap<HTMLElement, LabelsController<T>>();
  const latest = new WeakMap<InlineContext, () => void>();
  return (context, show) => {
    const { host } = context;
    const controller = controllers.get(host) ?? new LabelsController(host as ReactiveElement, set, () => undefined);
    controllers.set(host, controller);
    const apply = (): void => {
      controller.lang = context.locale;
      show(reworded(controller.refresh(), context.labels));
    };
    apply();
    if (/^en\b/i.test(context.locale) || set.translations.value) return;
    latest.set(context, apply);
    context.waitFor(set.translations.load().then(() => latest.get(context)!()));
  };
}

export const withLabels = labelsFrom({ english, translations: lazy(() => import('./translations.js')) });
