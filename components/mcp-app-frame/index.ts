import { define } from '../../src/browser/define.js';
import { McpAppFrame } from './mcp-app-frame.js';

export * from './api.js';

define('mcp-app-frame', McpAppFrame);
