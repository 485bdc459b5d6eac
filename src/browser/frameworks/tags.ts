// Generated from custom-elements.json by `npm run manifest`.

interface TagProperties {
  'agent-context': 'description' | 'for' | 'value' | 'agent';
  'agent-inspector': 'agent';
  'agent-threads': 'agent';
  'agent-tool': 'name' | 'description' | 'for' | 'submit' | 'needsApproval' | 'parameters' | 'handler' | 'view' | 'agent';
  'mcp-app-frame': 'resourceUri' | 'sandboxUrl' | 'label' | 'loading' | 'maxHeight' | 'trustedHosts' | 'strict' | 'server' | 'html' | 'csp' | 'permissions' | 'partialInput' | 'toolInput' | 'toolResult' | 'toolCancelled' | 'allowedTools' | 'viewState' | 'hostContext' | 'labels' | 'onMessage' | 'onModelContext' | 'extensions';
}

/** The attributes that are spelled otherwise than their property. */
interface TagAttributes {
  'agent-context': {  };
  'agent-inspector': {  };
  'agent-threads': {  };
  'agent-tool': { 'needs-approval'?: boolean };
  'mcp-app-frame': { 'resource-uri'?: string; 'sandbox-url'?: string; 'max-height'?: string; 'trusted-hosts'?: string };
}

export interface TagEvents {
  'agent-context': never;
  'agent-inspector': never;
  'agent-threads': never;
  'agent-tool': never;
  'mcp-app-frame': 'mcp-app-ready' | 'mcp-app-error' | 'mcp-app-request' | 'mcp-app-policy' | 'mcp-app-log' | 'mcp-app-state-change' | 'mcp-app-display-change' | 'mcp-app-tools-change' | 'mcp-app-close';
}

export type Tag = keyof TagProperties;
export type TagProps<T extends Tag> = TagAttributes[T] &
  Partial<Pick<HTMLElementTagNameMap[T], TagProperties[T] & keyof HTMLElementTagNameMap[T]>>;
