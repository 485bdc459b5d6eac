// Generated from custom-elements.json by `npm run manifest`.

interface TagProperties {
  'a2ui-surface': 'surfaceId' | 'src' | 'mediaHosts' | 'messages' | 'catalogs' | 'labels' | 'server' | 'allowedTools';
  'agent-chat': 'layout' | 'open' | 'suggestions' | 'noAttachments' | 'accept' | 'maxFileSize' | 'upload' | 'messageView' | 'linkView' | 'codeViews' | 'interruptView' | 'messages' | 'endpoint' | 'protocol' | 'agentId' | 'threadId' | 'credentials' | 'persist' | 'storageKey' | 'generativeUi' | 'mediaHosts' | 'sandboxUrl' | 'headers' | 'store' | 'options' | 'catalogs' | 'labels' | 'agent';
  'agent-context': 'description' | 'for' | 'value' | 'agent';
  'agent-inspector': 'agent';
  'agent-provider': 'endpoint' | 'protocol' | 'agentId' | 'threadId' | 'credentials' | 'persist' | 'storageKey' | 'generativeUi' | 'mediaHosts' | 'sandboxUrl' | 'headers' | 'store' | 'options' | 'catalogs' | 'labels' | 'agent';
  'agent-threads': 'agent';
  'agent-tool': 'name' | 'label' | 'description' | 'for' | 'submit' | 'needsApproval' | 'parameters' | 'handler' | 'view' | 'agent';
  'mcp-app-frame': 'resourceUri' | 'sandboxUrl' | 'label' | 'loading' | 'maxHeight' | 'trustedHosts' | 'strict' | 'server' | 'html' | 'csp' | 'permissions' | 'partialInput' | 'toolInput' | 'toolResult' | 'toolCancelled' | 'allowedTools' | 'viewState' | 'hostContext' | 'labels' | 'onMessage' | 'onModelContext' | 'extensions';
}

/** The attributes that are spelled otherwise than their property. */
interface TagAttributes {
  'a2ui-surface': { 'surface-id'?: string; 'media-hosts'?: string };
  'agent-chat': { 'no-attachments'?: boolean; 'max-file-size'?: string; 'agent-id'?: string; 'thread-id'?: string; 'storage-key'?: string; 'generative-ui'?: string; 'media-hosts'?: string; 'sandbox-url'?: string };
  'agent-context': {  };
  'agent-inspector': {  };
  'agent-provider': { 'agent-id'?: string; 'thread-id'?: string; 'storage-key'?: string; 'generative-ui'?: string; 'media-hosts'?: string; 'sandbox-url'?: string };
  'agent-threads': {  };
  'agent-tool': { 'needs-approval'?: boolean };
  'mcp-app-frame': { 'resource-uri'?: string; 'sandbox-url'?: string; 'max-height'?: string; 'trusted-hosts'?: string };
}

export interface TagEvents {
  'a2ui-surface': 'a2ui-action' | 'a2ui-error' | 'a2ui-message';
  'agent-chat': 'agent-run-start' | 'agent-run-end' | 'agent-state-change' | 'agent-error' | 'agent-custom' | 'agent-feedback' | 'agent-toggle';
  'agent-context': never;
  'agent-inspector': never;
  'agent-provider': 'agent-run-start' | 'agent-run-end' | 'agent-state-change' | 'agent-error' | 'agent-custom';
  'agent-threads': 'agent-thread-select';
  'agent-tool': never;
  'mcp-app-frame': 'mcp-app-ready' | 'mcp-app-error' | 'mcp-app-request' | 'mcp-app-policy' | 'mcp-app-log' | 'mcp-app-state-change' | 'mcp-app-display-change' | 'mcp-app-tools-change' | 'mcp-app-close';
}

export type Tag = keyof TagProperties;
export type TagProps<T extends Tag> = TagAttributes[T] &
  Partial<Pick<HTMLElementTagNameMap[T], TagProperties[T] & keyof HTMLElementTagNameMap[T]>>;
