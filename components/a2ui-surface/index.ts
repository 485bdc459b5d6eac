import { define } from '../../src/browser/define.js';
import { A2uiSurface } from './a2ui-surface.js';

export * from './api.js';

define('a2ui-surface', A2uiSurface);
