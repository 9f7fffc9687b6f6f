// Doubles as the C++ library writes and reads them, for js/native/engine_chars.cpp.

/** The shorter of the plain and the scientific form, with the fewest digits that tell it apart. */
export function writeNumber(value: number): string {
  const sign = value < 0 || Object.is(value, -0) ? '-' : '';
  const size = Math.abs(value);
  if (!Number.isFinite(size)) {
    return sign + (Number.isNaN(size) ? 'nan' : 'inf');
  }
  const scientific = size
    .toExponential()
    .replace(/(e[+-])(\d)$/, (_, start, digit) => `${start}0${digit}`);
  const plain = String(Number.isInteger(size) ? BigInt(size) : size);
  return sign + (plain.length <= scientific.length && !plain.includes('e') ? plain : scientific);
}

/** NaN for a text that is not a number. */
export function readNumber(text: string): number {
  if (/^-?inf(inity)?$/i.test(text)) {
    return text.startsWith('-') ? -Infinity : Infinity;
  }
  const value = /^-?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
  return Number.isFinite(value) ? value : NaN;
}
