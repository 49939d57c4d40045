import { InvalidArgumentError, Option } from 'commander';
import { NEWEST_MINOR, SUPPORTED_MINORS, supportedMinorOf } from '../kube/versions.js';

const RANGE = `1.${SUPPORTED_MINORS[0]} to 1.${NEWEST_MINOR}`;

export const kubernetesVersionFlag = (): Option =>
  new Option('--kubernetes-version <version>', `${RANGE} (default: 1.${NEWEST_MINOR})`).argParser((version) => {
    if (supportedMinorOf(version)) return version;
    throw new InvalidArgumentError(`Choose a release from ${RANGE}.`);
  });

export const featureGatesFlag = (): Option =>
  new Option('--feature-gates <gates>', "the API server's, as in A=false,B=true; may repeat").argParser(
    pairsOf({ true: true, false: false }),
  );

/** The parser of a flag that takes `name=word,name=word`, and may repeat. */
export function pairsOf<Value>(
  words: Record<string, Value>,
): (text: string, earlier?: Record<string, Value>) => Record<string, Value> {
  return (text, earlier) => {
    const terms = text.split(',').filter((term) => term.trim());
    const pairs = terms.map((term) => {
      const [name, word = '', extra] = term.split('=').map((part) => part.trim());
      if (name && extra === undefined && Object.hasOwn(words, word)) return [name, words[word]];
      throw new InvalidArgumentError(`Write each as NAME=${Object.keys(words).join('|')}.`);
    });
    return { ...earlier, ...Object.fromEntries(pairs) };
  };
}
