const NAME_CHARACTERS = 120;

/** A name that any system can save: no folder, no reserved or reordering characters, and its true extension in view. */
export const safeFileName = (wanted: string): string =>
  wanted
    .slice(-NAME_CHARACTERS)
    .replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}/\\:*?"<>|]+/gu, '_')
    .replace(/^[\s.]+|[\s.]+$/g, '') || 'download';
