import { extendedComponents } from '../extended/index.js';
import { boolean, child, children, component, listOf, number, object, onDemand, oneOf, string } from '../schema.js';
import { button } from './button.js';
import { card, column, divider, list, row } from './layout.js';
import { text } from './text.js';

export { functions } from './functions/index.js';

const loadMedia = () => import('./media.js');
const loadInputs = () => import('./inputs.js');

const url = { ...string, a2ui: 'media' } as const;
const align = oneOf('stretch', 'start', 'center', 'end');
const justify = oneOf('start', 'center', 'end', 'spaceBetween', 'spaceAround', 'spaceEvenly', 'stretch');

/** Each component takes the props of all protocol versions together. */
export const components = [
  component(
    'Text',
    'Text, with simple Markdown.',
    text,
    { text: string },
    { variant: oneOf('body', 'caption', 'h1', 'h2', 'h3', 'h4', 'h5') },
  ),
  component(
    'Image',
    'An image.',
    onDemand(loadMedia, 'image'),
    { url },
    {
      description: string,
      fit: { ...string, enum: ['fill', 'contain', 'cover', 'none', 'scaleDown'] },
      variant: oneOf('mediumFeature', 'icon', 'avatar', 'smallFeature', 'largeFeature', 'header'),
    },
  ),
  component(
    'Icon',
    'An icon, by name or SVG path.',
    onDemand(() => import('./icon.js'), 'icon'),
    { name: { anyOf: [string, object({ svgPath: string })] } },
  ),
  component('Video', 'A video player.', onDemand(loadMedia, 'video'), { url }, { posterUrl: url }),
  component('AudioPlayer', 'An audio player.', onDemand(loadMedia, 'audio'), { url }, { description: string }),
  component('Row', 'Children side by side.', row, { children }, { justify, align }),
  component('Column', 'Children from top to bottom.', column, { children }, { justify, align }),
  component(
    'List',
    'A list of children.',
    list,
    { children },
    { direction: oneOf('vertical', 'horizontal'), align, listStyle: oneOf('none', 'ordered', 'unordered') },
  ),
  component('Card', 'A frame round one child.', card, { child }),
  component(
    'Tabs',
    'One child at a time.',
    onDemand(() => import('./tabs.js'), 'tabs'),
    { tabs: listOf(object({ title: string, child })) },
  ),
  component(
    'Modal',
    'A dialog that its trigger opens.',
    onDemand(() => import('./modal.js'), 'modal'),
    { trigger: child, content: child },
  ),
  component('Divider', 'A dividing line.', divider, {}, { axis: oneOf('horizontal', 'vertical') }),
  component(
    'Button',
    'A button that runs an action.',
    button,
    { child, action: { a2ui: 'action' } },
    { variant: oneOf('default', 'primary', 'borderless') },
  ),
  component(
    'TextField',
    'A text input.',
    onDemand(() => import('./text-field.js'), 'textField'),
    { label: string },
    {
      value: string,
      variant: oneOf('shortText', 'longText', 'number', 'obscured'),
      placeholder: string,
      validationRegexp: string,
    },
  ),
  component('CheckBox', 'A yes or no input.', onDemand(loadInputs, 'checkBox'), { label: string, value: boolean }),
  component(
    'ChoicePicker',
    'A choice of one or more options.',
    onDemand(() => import('./choice-picker.js'), 'choicePicker'),
    { options: listOf(object({ label: string, value: string })), value: listOf(string) },
    {
      label: string,
      variant: oneOf('mutuallyExclusive', 'multipleSelection'),
      displayStyle: oneOf('checkbox', 'chips'),
      filterable: boolean,
      maxAllowedSelections: number,
    },
  ),
  component(
    'Slider',
    'A number in a range.',
    onDemand(loadInputs, 'slider'),
    { value: number, max: number },
    { min: number, label: string, steps: number },
  ),
  component(
    'DateTimeInput',
    'A date, a time or both, in ISO 8601.',
    onDemand(loadInputs, 'dateTimeInput'),
    { value: string },
    { enableDate: boolean, enableTime: boolean, min: string, max: string, label: string },
  ),
  ...extendedComponents,
];
