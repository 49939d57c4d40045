/** One word to a POSIX shell, whatever the text holds. */
export const posixQuote = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
