/** The powers of ten that a double holds exactly. */
export const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

const ZERO = 48;
/** A double holds any whole number of this many digits. */
const EXACT_DIGITS = 15;
/** Keeps every product below far from overflow and underflow. */
const LARGEST_EXPONENT = 200;
/** Far above the relative error of a few operations on pairs of doubles, each about 2^-104. */
const ERROR_BOUND = 2 ** -90;
const SPLITTER = 2 ** 27 + 1;

/**
 * The double nearest to the digits in `bytes[start..end)`, taken as a whole number, times 10^exponent. It is worked out
 * as an unrounded sum of two doubles. Undefined in the rare cases where that does not settle the rounding.
 */
export function longDecimal(bytes: Uint8Array, start: number, end: number, exponent: number): number | undefined {
  if (end - start > 2 * EXACT_DIGITS || Math.abs(exponent) > LARGEST_EXPONENT) return undefined;
  let leading = 0;
  let trailing = 0;
  let trailingDigits = 0;
  for (let at = start; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit < 0) continue;
    if (at - start < EXACT_DIGITS) {
      leading = leading * 10 + digit;
    } else {
      trailing = trailing * 10 + digit;
      trailingDigits++;
    }
  }
  const shifted = leading * POWERS_OF_TEN[trailingDigits];
  let high = shifted + trailing;
  let low = trailing - (high - shifted) + productError(leading, POWERS_OF_TEN[trailingDigits]);
  for (let left = Math.abs(exponent); left > 0; left -= 22) {
    const power = POWERS_OF_TEN[Math.min(left, 22)];
    if (exponent > 0) {
      low = low * power + productError(high, power);
      high *= power;
    } else {
      const quotient = high / power;
      low = (high - quotient * power - productError(quotient, power) + low) / power;
      high = quotient;
    }
  }
  const rounded = high + (low + high * ERROR_BOUND);
  return rounded === high + (low - high * ERROR_BOUND) ? rounded : undefined;
}

/** Exactly what rounding takes from a × b, by splitting each factor into halves (Dekker 1971). */
function productError(a: number, b: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}
