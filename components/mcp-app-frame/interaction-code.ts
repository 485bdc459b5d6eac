import { lazy } from '../../src/lazy.js';

/** All that a widget needs once it asks for something. One that only shows a result never loads it. */
export const interactionCode = lazy(() => import('./interaction.js'));
