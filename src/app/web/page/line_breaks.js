// A page is not told where lines may break, so these are the main rules of Unicode's annex 14.

const graphemes = new Intl.Segmenter(undefined, { granularity: "grapheme" });
const words = new Intl.Segmenter(undefined, { granularity: "word" });

const lineEnd = /[\n-\r\u0085\u2028\u2029]/;
const space = /^[ \t\u200b\u3000]/;
const glue = /[\u00a0\u202f\u2060]/;
const opens = /^[\p{Ps}\p{Pi}]/u;
const closes = /^[\p{Pe}\p{Pf}!,.:;?%…、。，．！？：；・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ]/u;
const dash = /^[-\u00ad\u2010\u2013\u2014/]/;
const breaksOnBothSides = /^[\p{scx=Hani}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{EPres}\uff01-\uff60]/u;
const needsDictionary = /[\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u;

/**
 * Each is a character with its marks, a flag, or an emoji sequence.
 * @param {string} text
 */
export const clustersOf = (text) =>
  /^[ -~]*$/.test(text) ? [...text] : Array.from(graphemes.segment(text), ({ segment }) => segment);

/**
 * @param {string} before
 * @param {string} after
 * @param {boolean} betweenWords
 */
function canBreak(before, after, betweenWords) {
  if (space.test(after) || lineEnd.test(after) || closes.test(after)) return false;
  if (space.test(before)) return true;
  if (opens.test(before) || glue.test(before + after)) return false;
  if (dash.test(before)) return !/^\d/.test(after);
  return (
    breaksOnBothSides.test(before) || breaksOnBothSides.test(after) || (betweenWords && needsDictionary.test(after))
  );
}

/**
 * For each cluster: how many characters it has, and whether a line may and must end after it.
 * @param {string} text
 */
export function findBoundaries(text) {
  const wordStarts = new Set(needsDictionary.test(text) ? Array.from(words.segment(text), ({ index }) => index) : []);
  let end = 0;
  return clustersOf(text).flatMap((cluster, index, all) => {
    end += cluster.length;
    const must = lineEnd.test(cluster) || end === text.length;
    return [[...cluster].length, must || canBreak(cluster, all[index + 1], wordStarts.has(end)), must];
  });
}
