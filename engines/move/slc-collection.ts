// Level collections in the XML form, .slc. The parser never resolves a DTD.

import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { FormatError } from '../format-error';
import { lineAt } from '../lines';
import { type Collection, checkLevelCount, LazyLevel, type Level, layoutOf } from './level';

function childrenNamed(parent: XmlElement, name: string): XmlElement[] {
  return parent.children.filter(
    (node): node is XmlElement => node instanceof XmlElement && node.name.toLowerCase() === name,
  );
}

function attribute(element: XmlElement, name: string): string | undefined {
  return (
    Object.entries(element.attributes)
      .find(([key]) => key.toLowerCase() === name)?.[1]
      .trim() || undefined
  );
}

function rootOf(xml: string, linesAbove: number): XmlElement | null {
  try {
    return parseXml(xml, { includeOffsets: true, ignoreUndefinedEntities: true }).root;
  } catch (error) {
    if (error instanceof RangeError) throw new FormatError('bad XML: it is nested too deeply', 1);
    if (!(error instanceof XmlError)) throw error;
    throw new FormatError(
      `bad XML: ${error.message.replace(/ \(line \d+, column[\s\S]*/, '')}`,
      linesAbove + error.line,
    );
  }
}

export function parseSlcCollection(text: string): Collection {
  let line = lineAt(text, text.search(/\S/));
  const xml = text
    .replaceAll('\x1a', '')
    .trimStart()
    .replace(/\r\r\n|\r\n?/g, '\n');
  // Counted before the parser makes a tree many times the size of the file.
  const opening = /<level[\s>]/gi;
  for (let count = 1; opening.test(xml); count++) checkLevelCount(count, line);
  const root = rootOf(xml, line - 1);
  if (!root) return { levels: [] };
  const levels: Level[] = [];
  const groups = childrenNamed(root, 'levelcollection');
  let counted = 0;
  for (const group of groups) {
    for (const level of childrenNamed(group, 'level')) {
      for (; counted < level.start; counted++) if (xml[counted] === '\n') line++;
      const number = levels.length + 1;
      const author = attribute(level, 'copyright') ?? attribute(group, 'copyright');
      const rows = childrenNamed(level, 'l').map((row) => row.text);
      const title = attribute(level, 'id') ?? String(number);
      levels.push(new LazyLevel({ number, title, author, line, solutions: [] }, () => layoutOf(rows)));
    }
  }
  const title = childrenNamed(root, 'title')[0]?.text.trim();
  return { title, author: groups[0] && attribute(groups[0], 'copyright'), levels };
}
