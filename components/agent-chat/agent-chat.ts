import type { Message } from '@ag-ui/core';
import { ContextConsumer } from '@lit/context';
import type { PropertyDeclarations, PropertyValues } from 'lit';
import type { AgentClient } from '../../src/agent/client.js';
import type { Content, Notice } from '../../src/agent/types.js';
import { agentContext, settingsContext } from '../../src/browser/context.js';
import { controls } from '../../src/browser/controls.js';
import { flag } from '../../src/browser/flag.js';
import { LabelsController } from '../../src/browser/labels.js';
import type { CodeViewProps, LinkViewProps } from '../../src/browser/markdown/options.js';
import { tokens } from '../../src/browser/tokens.js';
import { equal, plain } from '../../src/json/values.js';
import type { View } from '../../src/view.js';
import { AgentHost } from '../agent-provider/agent-host.js';
import { Announcer } from './announcer.js';
import type { FirstLabels } from './english.js';
import { FloatingController } from './floating.js';
import { Frame } from './frame.js';
import { chatLabels } from './labels.js';
import { chatStyles } from './styles.js';
import { TranscriptLoader } from './transcript-loader.js';
import type { FeedbackDetail, InterruptViewProps, MessageViewProps, Suggestion, Upload } from './types.js';

const LAYOUTS = ['inline', 'sidebar', 'popup'] as const;
/** Other faults that the conversation survives are for the page's author alone. */
const USER_WARNINGS = /^(ALREADY_ANSWERED|STORAGE_(?!KEY_MISSING))/;

/**
 * A conversation with an agent. It uses the agent of an `<agent-provider>` around it, unless it has an `endpoint`.
 *
 * @tagname agent-chat
 * @slot header - Replaces the title of a popup or sidebar, and gives an inline chat a header.
 * @slot welcome - Replaces the greeting of an empty chat.
 * @slot avatar - Stands above the greeting, and a copy beside each answer.
 * @slot threads - For `<agent-threads>`: a column in a wide chat, and behind a button in a narrow one.
 * @slot composer-start - Before the text field.
 * @slot composer-end - After the text field.
 * @slot footer - Below the composer.
 * @csspart panel - The whole chat.
 * @csspart launcher - The button that opens a popup or sidebar.
 * @csspart header - The bar with the title.
 * @csspart threads - The column that holds the `threads` slot.
 * @csspart transcript - The scrolling area.
 * @csspart welcome - The greeting and first suggestions.
 * @csspart suggestion - A suggested prompt.
 * @csspart message - Any message. Each is also `user-message`, `assistant-message`, `reasoning-message` or `activity-message`.
 * @csspart bubble - The user's text.
 * @csspart text - An answer's text.
 * @csspart avatar - The avatar beside an answer.
 * @csspart actions - The buttons under a message.
 * @csspart reasoning - Collapsible reasoning.
 * @csspart steps - The steps of the latest turn.
 * @csspart subagent - A subagent's message.
 * @csspart source - A cited source.
 * @csspart file - A file in a message.
 * @csspart link - A link in an answer.
 * @csspart table - A table in an answer.
 * @csspart code-block - A code block.
 * @csspart code-header - The bar above a code block.
 * @csspart code-copy - The button that copies a code block.
 * @csspart media - An image, audio or video.
 * @csspart media-placeholder - The button that loads media from a host that is not allowed.
 * @csspart tool - The default tool card.
 * @csspart interrupt - The default form for an agent's question.
 * @csspart working - The sign of work.
 * @csspart queued - A message that waits for the run to end.
 * @csspart error - The error and its Retry button.
 * @csspart warning - A fault that did not stop the conversation.
 * @csspart jump - The button that goes to the latest message.
 * @csspart composer - The box around the text field.
 * @csspart input - The text field.
 * @csspart attachment - A file in the composer.
 * @csspart send - The Send and Stop button.
 * @csspart button - Any button with text.
 * @csspart icon-button - Any small button with an icon.
 * @fires {CustomEvent<AgentEventDetails["agent-run-start"]>} agent-run-start - A request to the agent has begun.
 * @fires {CustomEvent<AgentEventDetails["agent-run-end"]>} agent-run-end - A run has ended, well or not.
 * @fires {CustomEvent<AgentEventDetails["agent-state-change"]>} agent-state-change - The shared state has changed.
 * @fires {CustomEvent<AgentEventDetails["agent-error"]>} agent-error - Something failed.
 * @fires {CustomEvent<AgentEventDetails["agent-custom"]>} agent-custom - The agent sent a `CUSTOM` event.
 * @fires {CustomEvent<FeedbackDetail>} agent-feedback - The user rated an answer.
 * @fires {CustomEvent<{ open: boolean }>} agent-toggle - The user opened or closed the popup or sidebar.
 */
export class AgentChat extends AgentHost {
  static override properties: PropertyDeclarations = {
    layout: { reflect: true },
    open: { type: Boolean, converter: flag, reflect: true },
    suggestions: { type: Array },
    noAttachments: { attribute: 'no-attachments', type: Boolean, converter: flag },
    accept: {},
    maxFileSize: { attribute: 'max-file-size', type: Number },
    upload: { attribute: false },
    messageView: { attribute: false },
    linkView: { attribute: false },
    codeViews: { attribute: false },
    interruptView: { attribute: false },
    messages: { attribute: false, noAccessor: true },
  };

  static override styles = [tokens, controls, chatStyles];

  /** In the flow of the page, or above it behind a launcher. The default is `inline`. */
  declare layout?: 'inline' | 'sidebar' | 'popup';
  /** Whether the popup or sidebar is open. */
  open = false;
  /** Prompts to send with one press, as JSON in the attribute. Those set during a conversation show until the next message. */
  declare suggestions?: readonly Suggestion[];
  /** Turns attachments off. */
  noAttachments = false;
  /** The file types that can be attached, as for a file input. */
  declare accept?: string;
  /** The largest attachment, in bytes. */
  declare maxFileSize?: number;
  /** Stores an attachment, which is then sent by its address. */
  declare upload?: Upload;
  /** Replaces the text and files of user and assistant messages. */
  declare messageView?: View<MessageViewProps>;
  /** Replaces the links in answers. */
  declare linkView?: View<LinkViewProps>;
  /** Replaces code blocks, by language in lower case. */
  declare codeViews?: Readonly<Record<string, View<CodeViewProps>>>;
  /** Replaces the form that asks an agent's question. */
  declare interruptView?: View<InterruptViewProps>;

  /** Addresses that `upload` gave, whose media loads without asking. @internal */
  readonly uploaded = new Set<string>();
  /** @internal */
  avatar?: Element;
  /** @internal */
  warning?: string;
  /** The agent on screen, without the cost of checking the settings. @internal */
  client!: AgentClient;
  /** @internal */
  floats = false;
  /** @internal */
  readonly transcript = new TranscriptLoader(this);
  private readonly wording = new LabelsController(this, chatLabels, () => this.settings.labels);
  /** @internal */
  readonly floating = new FloatingController(this);
  /** Made by the first render, since a server has no elements. @internal */
  frame?: Frame;
  private announcer?: Announcer;
  private unobserve?: () => void;
  private earlyMessages?: readonly Message[];
  /** What `lastSet` held when it was set. */
  private bound?: readonly Message[];
  private lastSet?: readonly Message[];
  private isEmpty = true;
  private suggestsMore = false;

  constructor() {
    super();
    new ContextConsumer(this, {
      context: agentContext,
      subscribe: true,
      callback: (agent) => (this.outer.agent = agent),
    });
    new ContextConsumer(this, {
      context: settingsContext,
      subscribe: true,
      callback: (settings) => (this.outer.settings = settings),
    });
  }

  /** The conversation, as AG-UI messages. Setting another list than the last replaces the conversation. */
  get messages(): Message[] {
    return this.agent.messages;
  }

  set messages(messages: readonly Message[] | undefined) {
    if (!messages) return;
    const { agent } = this;
    const isRepeat = (messages.length || messages === this.lastSet) && equal(messages, this.bound);
    this.lastSet = messages;
    // A template may set its list at every render, which must not undo what the user has done since.
    if (isRepeat && !agent.loop.isBlank) return;
    // Until the first update, the provider and the thread may not be known.
    if (!this.hasUpdated) this.earlyMessages = messages;
    agent.messages = messages;
    // The agent's own copy serves, unless it had to tidy them.
    this.bound = equal(messages, agent.messages) ? agent.messages : plain(messages);
  }

  /** @internal */
  get words(): FirstLabels {
    return this.wording.value;
  }

  /** Sends a message. Settles, without rejecting, when the run and its follow-ups end or wait for a person. */
  async send(content: Content): Promise<void> {
    this.suggestsMore = false;
    this.transcript.value?.follow.jump();
    await Promise.all([this.agent.send(content), this.transcript.load()]);
    await this.transcript.value?.extras.loading;
    await this.updateComplete;
  }

  /** Ends the run, and closes every open question. */
  stop(): void {
    this.agent.stop();
  }

  /** Puts the focus in the text field. */
  override focus(options?: FocusOptions): void {
    this.frame?.composer.textarea.focus(options);
  }

  /** @internal */
  announce(text: string): void {
    this.announcer?.say(text);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.announcer?.clear();
    this.unobserve?.();
    this.unobserve = undefined;
  }

  protected override willUpdate(changed: PropertyValues): void {
    const { agent } = this;
    if (this.earlyMessages) agent.messages = this.earlyMessages;
    this.earlyMessages = undefined;
    if (this.isConnected && (agent !== this.client || !this.unobserve)) {
      this.unobserve?.();
      this.unobserve = agent.observe((notice) => this.notice(notice));
    }
    this.client = agent;
    this.floats = (this.word('layout', this.layout, LAYOUTS) ?? 'inline') !== 'inline';
    this.isEmpty = !(
      agent.queue.length ||
      agent.status === 'running' ||
      agent.interrupts.length ||
      agent.messages.some(({ role }) => role !== 'system' && role !== 'developer')
    );
    if (!this.isEmpty) this.transcript.need();
    if (changed.has('suggestions') && !equal(changed.get('suggestions'), this.suggestions))
      this.suggestsMore = this.hasUpdated && !this.isEmpty;
  }

  protected override updated(): void {
    this.announcer?.noticeStatus(this.client, this.words, () => this.transcript.value?.lastReply() ?? '');
  }

  protected override render(): unknown[] {
    this.frame ??= new Frame(this);
    return [...this.frame.render(this.isEmpty, this.suggestsMore), (this.announcer ??= new Announcer()).node];
  }

  private notice(notice: Notice): void {
    this.transcript.value?.notice(notice);
    const { type } = notice;
    if (type === 'thread') {
      this.warning = undefined;
      this.frame?.showThreads(false);
    }
    if (type === 'error' && !notice.fatal && USER_WARNINGS.test(notice.error.code)) {
      this.announce((this.warning = notice.error.message));
      this.requestUpdate();
    }
    if (type === 'status' || (type === 'messages' && (!notice.id || this.isEmpty || this.transcript.failure)))
      this.requestUpdate();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-chat': AgentChat;
  }
  interface GlobalEventHandlersEventMap {
    'agent-feedback': CustomEvent<FeedbackDetail>;
    'agent-toggle': CustomEvent<{ open: boolean }>;
  }
}
