/** Offers all the prompts at first, and after each answer the next two that have not been tried. */
export function suggestInTurn(chat, prompts) {
  chat.suggestions = prompts;
  chat.agent.subscribe(
    ({ status, messages }) => {
      const tried = messages.filter(({ role }) => role === 'user').map(({ content }) => content);
      const untried = prompts.filter((prompt) => !tried.includes(prompt));
      chat.suggestions = status !== 'idle' ? [] : tried.length ? untried.slice(0, 2) : prompts;
    },
    { on: ['status'] },
  );
}
