import { catalogFromManifest } from '/cdn/agentic-elements.js';
import '/webawesome/components/button/button.js';
import '/webawesome/components/input/input.js';
import '/webawesome/components/badge/badge.js';
import '/webawesome/components/switch/switch.js';

const dark = matchMedia('(prefers-color-scheme: dark)');
const followScheme = () => document.documentElement.classList.toggle('wa-dark', dark.matches);
dark.addEventListener('change', followScheme);
followScheme();

const read = async (address) => (await fetch(address)).json();
const [manifest, dashboard] = await Promise.all([
  read('/webawesome/custom-elements.json'),
  read('/assets/dashboard.json'),
]);

const webAwesome = catalogFromManifest(manifest, {
  elements: [
    { tag: 'wa-switch', only: ['checked', 'hint', 'children', 'onChange'] },
    { tag: 'wa-badge', only: ['variant', 'appearance', 'pill', 'children'] },
    { tag: 'wa-input', replaces: 'TextField', map: () => ({ appearance: 'filled', pill: true }) },
    {
      tag: 'wa-button',
      replaces: 'Button',
      map: ({ variant }) => ({
        variant: variant === 'primary' ? 'brand' : 'neutral',
        appearance: { primary: 'accent', borderless: 'plain' }[variant] ?? 'outlined',
        pill: true,
      }),
    },
  ],
});

const chat = document.querySelector('agent-chat');
chat.catalogs = [webAwesome];
chat.labels = { title: 'Analyst' };
chat.suggestions = ['Draw the bookings dashboard', 'How close are we to the goal?'];
document.querySelector('#theirs').catalogs = [webAwesome];

for (const surface of document.querySelectorAll('.looks a2ui-surface')) {
  surface.process({ version: '1.0', createSurface: dashboard });
  surface.addEventListener('a2ui-action', ({ detail }) =>
    chat.send(`Our goal is ${detail.context.target} guests a month.`),
  );
}
