/** The least that reads an AG-UI answer, for subjects that have no client of their own. */
export async function readDeltas(messages, onDelta) {
  const response = await fetch('/agent', { method: 'POST', body: JSON.stringify({ messages }) });
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let rest = '';
  for (let chunk; !(chunk = await reader.read()).done;) {
    const records = (rest + decoder.decode(chunk.value, { stream: true })).split('\n\n');
    rest = records.pop();
    for (const record of records) {
      const event = JSON.parse(record.slice('data: '.length));
      if (event.type === 'TEXT_MESSAGE_CONTENT') onDelta(event.delta);
    }
  }
}
