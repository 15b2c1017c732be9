/**
 * @file Tells MLIR by its first lines, in a file whose name does not say or in another language's string.
 *
 * The Neovim plugin's detect.lua has the same rules. The TextMate grammars take these regexes too.
 */

/** A compiler may print its command line and some warnings before the first dump. */
const FIRST_LINES = 100;

const DUMP_HEADER = /^\/\/ (-----\/\/ .*|\*\*\* )IR Dump /;

/** The starts of lines that no other language has. */
const OPENING = [
  /module\s*\{(?!\w[^\s{}]*\})/, // but not Python's f"module {name} is missing"
  /module\s+(?:@|attributes\s*\{)|builtin\.module\s[^=]/,
  /[#!][\w$.-]+ = [#!]?[\w.]+[<(]/, // an alias
  /![\w$.-]+ = \w+\s*$/, // with `#`, this is as often a setting that is commented out
  /\\?"\w+\.[\w.]+\\?"\(.*\)\s*[:<({]|%[\w%:, ]+= \\?"\w+\.[\w.]+\\?"\(/, // the generic form
  /[A-Za-z_]\w*\.[\w.]+ [a-z ]*@[\w"$.{}]+(?:\(| [:{(]| attributes)/, // as `func.func private @f(`
  /%[\w%:, ]+= [A-Za-z_]\w*\.[A-Za-z_][\w.]*[ (<].*: /, // without the type, `%s = os.name` would do
  /%\d+ = [A-Za-z_]\w*\.[A-Za-z_][\w.]* /,
  /[^\s"']+\.mlir:\d+:\d+: [a-z]+: /, // a compiler's message
].map(pattern => pattern.source).join('|');

/** The starts of lines that leave the decision to the next: a comment, a label, or the shape of an operation with a region. */
const UNDECIDED = /\/\/|\^.*:\s*$|[A-Za-z_]\w*\.[\w.]+ .*\{\s*$/.source;

/**
 * @param {string} path
 * @param {string[]} lines the first of the file
 * @returns {boolean}
 */
function isMlir(path, lines) {
  const filled = lines.map(line => line.trim()).filter(Boolean);
  const [opening, undecided] = [OPENING, UNDECIDED].map(source => new RegExp(`^(?:${source})`));
  // Flang and FIRRTL share `.fir`. FIRRTL's comments start with `;`.
  return (path.endsWith('.fir') && filled[0]?.startsWith('//'))
    || lines.some(line => DUMP_HEADER.test(line))
    || opening.test(filled.find(line => opening.test(line) || !undecided.test(line)) ?? '');
}

module.exports = {FIRST_LINES, OPENING, UNDECIDED, isMlir};
