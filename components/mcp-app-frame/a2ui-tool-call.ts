import type { CallContext } from '../../src/a2ui/catalog.js';
import { parsePointer } from '../../src/a2ui/pointer.js';
import { emit } from '../../src/browser/events.js';
import { translationFor } from '../../src/browser/labels.js';
import { isObject, type JsonObject, plain } from '../../src/json/values.js';
import { MAX_APPROVED_CHARACTERS, MAX_WIDGET_REQUESTS } from '../../src/limits.js';
import { visibleJson } from '../../src/mcp/text.js';
import { appOf, outcomeOf } from '../../src/mcp/tool-outcome.js';
import type { McpServer } from '../../src/mcp/types.js';
import { askInDialog } from './call-dialog.js';
import { Consent, type Prompt } from './consent.js';
import { appLabels, translations } from './labels.js';
import { overlayLabels } from './overlay-labels.js';
import { ServerRequests } from './server-requests.js';

type Host = HTMLElement & { server?: McpServer; allowedTools?: string[] };

/** Nobody may approve a call of which a part is not shown, so a long one is refused rather than cut. */
function shownInput(tool: string, input: JsonObject): string {
  const text = visibleJson(input);
  if (text.length <= MAX_APPROVED_CHARACTERS) return text === '{}' ? '' : text;
  throw new Error(
    `The arguments of "${tool}" are past the limit of ${MAX_APPROVED_CHARACTERS} characters that a user can approve.`,
  );
}

/** The tool calls of one `<a2ui-surface>` to one server. They pass the same checks as a widget's. */
class SurfaceCalls {
  private readonly requests: ServerRequests;
  /** The number of the call that last wrote to each surface and target path, while any call is open. */
  private readonly written = new Map<string, number>();
  private count = 0;
  private open = 0;
  private words = { ...appLabels.english, ...overlayLabels.english };
  private shown?: Prompt;

  constructor(
    private readonly host: Host,
    readonly server: McpServer,
  ) {
    const consent: Consent = new Consent({
      announce: (detail) => emit(host, 'mcp-app-request', { ...detail, name: this.words.appName }, true),
      hasFocus: () => host.matches(':focus-within'),
      onChange: () => this.show(consent.prompts[0]),
    });
    this.requests = new ServerRequests(host, consent);
  }

  async call(name: string, input: JsonObject, path: string, context: CallContext): Promise<JsonObject> {
    if (this.open >= MAX_WIDGET_REQUESTS) throw new Error(`More than ${MAX_WIDGET_REQUESTS} tool calls are waiting.`);
    const target = JSON.stringify([context.surfaceId, path]);
    const call = { name, arguments: input };
    const number = ++this.count;
    this.open++;
    try {
      const language = translationFor(context.locale);
      const translated = language && (await translations.load()).default[language];
      this.words = { ...appLabels.english, ...overlayLabels.english, ...translated, ...context.labels };
      // A widget comes from the tool's own server. A surface comes from a model, which also words the button.
      const byDefault = this.host.allowedTools ? true : 'ask';
      const asking = { byDefault, showInput: () => shownInput(name, input), gone: context.signal } as const;
      const result = await this.requests.callTool(this.server, call, new AbortController().signal, asking);
      const outcome = plain(outcomeOf(name, input, result));
      try {
        return Object.assign(outcome, plain(await appOf(this.server, name, result as JsonObject)));
      } finally {
        // The tool has run, so its result stands even if its widget cannot be read.
        if (path && number > (this.written.get(target) ?? 0)) {
          this.written.set(target, number);
          context.write(path, outcome);
        }
      }
    } finally {
      if (!--this.open) this.written.clear();
    }
  }

  private show(prompt?: Prompt): void {
    if (prompt === this.shown) return;
    this.shown = prompt;
    if (prompt) askInDialog(this.host, prompt, this.words.appName, this.words);
  }
}

const callsOf = new WeakMap<Host, SurfaceCalls>();

export function callMcpTool(args: JsonObject, context: CallContext): Promise<JsonObject> {
  const { name, arguments: input = {}, targetDataPath: path = '' } = args;
  const host = context.host as Host | undefined;
  if (!host?.server) throw new Error('callMcpTool has no MCP server. The page sets one as `server` on <a2ui-surface>.');
  if (typeof name !== 'string' || !isObject(input) || typeof path !== 'string')
    throw new Error('callMcpTool takes text as "name" and "targetDataPath", and an object as "arguments".');
  // A forbidden path must be refused before the tool runs.
  parsePointer(path);
  if (callsOf.get(host)?.server !== host.server) callsOf.set(host, new SurfaceCalls(host, host.server));
  // A copy, since bound data can change while the user reads it.
  return callsOf.get(host)!.call(name, plain(input), path, context);
}
