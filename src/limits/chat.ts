/** Characters of a tool's input or output that the default card prints. */
export const MAX_CARD_CHARACTERS = 20_000;
/** Characters of a reply that are read out when it ends. */
export const MAX_ANNOUNCED_CHARACTERS = 1000;
/** Fields of a tool's input or output that the default card lists as rows. More are shown as JSON. */
export const MAX_CARD_ROWS = 20;
