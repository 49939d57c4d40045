/** A stretch of output, and the place in the template that wrote it. */
export interface OutputPiece {
  outputOffset: number;
  templateOffset: number;
  /** Literal text follows the template line by line. All that an action prints comes from the action's line. */
  isLiteral: boolean;
}

/** Gives each line of output to whatever wrote its first visible character. */
export function templateLines(
  template: string,
  output: string,
  pieces: readonly OutputPiece[],
): (outputLine: number) => number {
  let starts: { template: number[]; output: number[] } | undefined;
  return (outputLine) => {
    starts ??= { template: lineStarts(template), output: lineStarts(output) };
    let offset = starts.output[Math.max(outputLine, 1) - 1] ?? output.length;
    while (output[offset] === ' ' || output[offset] === '\t') offset++;
    offset = Math.min(offset, output.length - 1);
    const piece = pieces[countLeading(pieces, ({ outputOffset }) => outputOffset <= offset) - 1];
    if (!piece) return 1;
    const source = piece.templateOffset + (piece.isLiteral ? offset - piece.outputOffset : 0);
    return countLeading(starts.template, (start) => start <= source);
  };
}

export function routeOf(output: string, pieces: readonly OutputPiece[]): string {
  return `${lineStarts(output).length} ${pieces.map((piece) => piece.templateOffset)}`;
}

function lineStarts(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return starts;
}

function countLeading<Item>(sorted: readonly Item[], holds: (item: Item) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const item = sorted[middle];
    if (item !== undefined && holds(item)) low = middle + 1;
    else high = middle;
  }
  return low;
}
