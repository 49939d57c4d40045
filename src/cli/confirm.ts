import { createInterface } from 'node:readline';
import { OperationError } from '../findings/errors.js';
import { inert } from '../report/terminal-text.js';

/** Asks a yes/no question on the terminal; anything but yes is no. With nobody to ask, refuses and names `--yes`. */
export async function confirm(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) {
    throw new OperationError(`there is no terminal on which to ask: ${question}`, { help: 'Pass --yes to go ahead.' });
  }
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string>((resolve) => {
    prompt.once('close', () => resolve(''));
    prompt.question(`${inert(question)} [y/N] `, resolve);
  });
  prompt.close();
  return /^y(es)?$/i.test(answer.trim());
}
