import { createContext } from '@lit/context';
import type { AgentClient } from '../agent/client.js';
import type { Catalog } from '../a2ui/catalog.js';

/** What a provider or chat hands down to the elements inside it. An element's own setting wins. */
export interface Settings {
  catalogs?: readonly Catalog[];
  /** The `media-hosts` attribute, as written. */
  mediaHosts?: string;
  sandboxUrl?: string;
  /** The page's own wording, by label name. */
  labels?: Readonly<Record<string, string | undefined>>;
}

export const agentContext = createContext<AgentClient | undefined>(Symbol.for('agentic-elements.agent'));
export const settingsContext = createContext<Settings | undefined>(Symbol.for('agentic-elements.settings'));
