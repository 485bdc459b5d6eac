import '@a2ui/lit/v0_9';
import { defineElements } from '../../dist/components/elements.js';

defineElements({ prefix: 'my' });
