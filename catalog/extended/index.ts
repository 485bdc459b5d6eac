import { boolean, child, component, listOf, number, object, onDemand, oneOf, string } from '../schema.js';

const loadDisplays = () => import('./displays.js');
const tone = oneOf('neutral', 'info', 'success', 'warning', 'danger');
const records = listOf({ type: 'object' });
const field = object({ key: string }, { label: string });

/** Only these schemas come with the default catalog. Each view loads when it is first drawn. */
export const extendedComponents = [
  component(
    'Table',
    'Sortable rows. A column shows one key of each row.',
    onDemand(() => import('./table.js'), 'table'),
    { columns: listOf(field), rows: records },
    { caption: string, sortable: boolean },
  ),
  component(
    'Chart',
    'A chart of rows: x is the key of their labels, and each series the key of a number.',
    onDemand(() => import('./chart.js'), 'chart'),
    { data: records, x: string, series: listOf(field) },
    { variant: oneOf('line', 'bar', 'area', 'pie'), title: string },
  ),
  component(
    'Stat',
    'One key figure.',
    onDemand(loadDisplays, 'stat'),
    { label: string, value: string },
    { change: string, tone },
  ),
  component('Facts', 'Labels with values.', onDemand(loadDisplays, 'facts'), {
    items: listOf(object({ label: string, value: string })),
  }),
  component('Timeline', 'Events in order.', onDemand(loadDisplays, 'timeline'), {
    items: listOf(object({ title: string }, { time: string, description: string, tone })),
  }),
  component(
    'Accordion',
    'Sections that fold.',
    onDemand(() => import('./accordion.js'), 'accordion'),
    { items: listOf(object({ title: string, child }, { open: boolean })) },
  ),
  component('Badge', 'A short status.', onDemand(loadDisplays, 'badge'), { text: string }, { tone }),
  component(
    'Progress',
    'A progress bar; max is 100 unless given.',
    onDemand(loadDisplays, 'progress'),
    { label: string },
    { value: number, max: number },
  ),
  component('Alert', 'A notice.', onDemand(loadDisplays, 'alert'), { text: string }, { title: string, tone }),
  component(
    'Code',
    'Source code.',
    onDemand(() => import('./code.js'), 'code'),
    { code: string },
    { language: string },
  ),
];
