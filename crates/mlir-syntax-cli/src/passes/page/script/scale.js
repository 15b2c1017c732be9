/** @file The chart's axes. */

/**
 * 1, 2 or 5 times a power of ten, such that about `count` steps fill `range`.
 * @param {number} range
 * @param {number} count
 */
export function tickStep(range, count) {
  const least = Math.max(1, range / count);
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find(factor => factor * power >= least) ?? 10);
}

/**
 * How high a total stands, from 0 to 1, and the axis's ticks with their heights.
 * @param {string} name
 * @param {number} peak
 * @param {number} room For how many ticks.
 * @returns {{height: (total: number) => number, ticks: [string, number][]}}
 */
export function makeScale(name, peak, room) {
  if (name === 'shares') return {height: () => 1, ticks: [['0%', 0], ['50%', 0.5], ['100%', 1]]};
  const isLinear = name === 'linear';
  const height = (/** @type {number} */ total) => (isLinear ? total / peak : Math.log1p(total) / Math.log1p(peak));
  const ticks = [0];
  for (let tick = isLinear ? tickStep(peak, room) : 10; tick <= peak; tick = isLinear ? tick + ticks[1] : tick * 10) {
    ticks.push(tick);
  }
  return {height, ticks: ticks.map(tick => [`${tick}`, height(tick)])};
}
