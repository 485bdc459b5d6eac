import { LabelsController } from '../../src/browser/labels.js';
import { Consent } from './consent.js';
import { Display } from './display.js';
import type { Embedder } from './embedder.js';
import { overlayLabels } from './overlay-labels.js';
import { Overlay } from './overlay.js';
import { Requests } from './requests.js';
import { ServerRequests } from './server-requests.js';

export interface Interaction {
  display: Display;
  overlay: Overlay;
  requests: Requests;
  toServer: ServerRequests;
}

/** Sets up all that a widget needs once it asks for something, until `signal` aborts. */
export function startInteraction(embedder: Embedder, signal: AbortSignal): Interaction {
  const { frame } = embedder;
  const root = frame.shadowRoot!;
  const display: Display = new Display({
    root,
    available: () => embedder.displayModes,
    onChange() {
      frame.requestUpdate();
      embedder.emit('mcp-app-display-change', { mode: display.mode });
    },
  });
  const consent = new Consent({
    announce: (detail) => embedder.emit('mcp-app-request', detail, true),
    hasFocus: () => display.hasFocus,
    onChange: () => frame.requestUpdate(),
  });
  const toServer = new ServerRequests(frame, consent);
  const requests = new Requests(embedder, consent, display, toServer);
  const labels = new LabelsController(frame, overlayLabels, () => embedder.ownLabels());
  signal.addEventListener('abort', () => {
    frame.removeController(labels);
    labels.hostDisconnected();
    display.set('inline');
    consent.stop();
    requests.stop();
  });
  return { display, requests, toServer, overlay: new Overlay(root, display, consent, labels, signal) };
}
