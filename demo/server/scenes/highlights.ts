import type { Scene } from '../scene.js';

const ANSWER = `Three days is enough for the **old town**, the **river** and one trip out of the city.

| Day | Area | Don't miss |
| --- | --- | --- |
| Friday | Alfama | Sunset at Senhora do Monte |
| Saturday | Belém | Custard tarts, still warm |
| Sunday | Sintra | Pena Palace at opening time |

### Good to know

- Tram 28 is quiet only *before nine*.
- The hills are steep and the paving is slick, so bring shoes with grip.
- One \`Navegante\` card covers the metro, trams and the Sintra train.

A phrase for the bakery:

\`\`\`text
Dois pastéis de nata, por favor.
\`\`\``;

export default {
  example: 'What should I see in Lisbon?',
  matches: /\b(see|sights?|highlights?|visit|markdown)\b/i,
  start: () => ({ think: 'Three days, and a first visit. One area a day keeps the walking short.', say: ANSWER }),
} satisfies Scene;
