/** A whole number as it is, or a percentage such as `25%` of the total. */
export function shareOf(total: number, amount: string | number, rounding: 'up' | 'down'): number {
  if (typeof amount === 'number') return amount;
  const exact = ((Number.parseInt(amount, 10) || 0) * total) / 100;
  return rounding === 'up' ? Math.ceil(exact) : Math.floor(exact);
}
