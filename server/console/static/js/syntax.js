// Colours source text. It only has to look right: the server does the parsing.
import {h} from './dom.js';

const tokens = new RegExp([
  /(?<comment>(?<=^|\s)#.*)/,
  /(?<key>(?<=^[ -]{0,40})[\w.]+(?=:(?:\s|$)))/,
  /(?<string>"(?:[^"\\\n]|\\.)*")/,
  /(?<literal>(?<![\w.-])-?(?:\d+(?:\.\d+)?(?:e\d+)?|true|false|null)(?![\w-]))/,
].map(pattern => pattern.source).join('|'), 'gm');

export function coloured(text) {
  const pieces = [];
  let done = 0;
  for (const match of text.matchAll(tokens)) {
    const kind = Object.keys(match.groups).find(name => match.groups[name]);
    pieces.push(text.slice(done, match.index), h(`span.token-${kind}`, match[0]));
    done = match.index + match[0].length;
  }
  return [...pieces, text.slice(done)];
}

/** A long path may wrap before a dot, so that it need not wrap within a name. */
const breakable = piece => typeof piece === 'string' ? piece.split(/(?=\.[a-z])/i).map((part, i) => [i > 0 && h('wbr'), part]) : piece;

export const code = text => h('pre.code', coloured(text).map(breakable));
