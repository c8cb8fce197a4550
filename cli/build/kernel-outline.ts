// A transform for the AssemblyScript compiler. It writes down what a kernel exports and imports, and how its records are
// laid out, so that no wrapper repeats any of that by hand.
import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import * as asc from 'assemblyscript';
import { Transform } from 'assemblyscript/transform';

export interface KernelOutline {
  /** Members of a TypeScript interface. */
  readonly exports: string[];
  readonly imports: string[];
  readonly records: Record<string, string[]>;
}

const WORD_BYTES = 4;

/** A boolean may go into WASM, but comes out as 0 or 1. */
function hostType(type: asc.Type, isInward: boolean): string {
  if (type === asc.Type.void) return 'void';
  if (type === asc.Type.bool && isInward) return 'boolean';
  return type === asc.Type.i64 || type === asc.Type.u64 ? 'bigint' : 'number';
}

function memberFor(name: string, instance: asc.Function, isExport: boolean): string {
  const { parameterTypes, returnType } = instance.signature;
  const parameters = parameterTypes.map((type, at) => `${instance.getParameterName(at)}: ${hostType(type, isExport)}`);
  return `${name}(${parameters.join(', ')}): ${hostType(returnType, !isExport)};`;
}

/** Nothing unless every field is one word. */
function wordsOf(record: asc.Class): string[] | undefined {
  const fields = [...(record.members?.values() ?? [])]
    .flatMap((member) => (member instanceof asc.PropertyPrototype && member.instance?.isField ? member.instance : []))
    .sort((a, b) => a.memoryOffset - b.memoryOffset);
  return fields.every(({ type }) => type.byteSize === WORD_BYTES) ? fields.map(({ name }) => name) : undefined;
}

function exportsOf(file: asc.File): [string, asc.Element][] {
  return [...(file.exports ?? []), ...(file.exportsStar ?? []).flatMap(exportsOf)];
}

export default class Outliner extends Transform {
  override afterCompile(): void {
    const files = [...this.program.filesByName.values()];
    const entry = files.find(({ source }) => source.normalizedPath.endsWith('.entry.ts')) as asc.File;
    const outline: KernelOutline = { exports: [], imports: [], records: {} };
    for (const [name, element] of exportsOf(entry)) {
      const instance = element instanceof asc.FunctionPrototype ? element.instances?.get('') : undefined;
      const record = instance?.signature.returnType.classReference;
      const words = record && wordsOf(record);
      if (words) outline.records[record.name] = words;
      if (instance) outline.exports.push(memberFor(name, instance, true));
      if (element instanceof asc.Global) {
        const access = element.is(asc.CommonFlags.Const) ? 'readonly ' : '';
        outline.exports.push(`readonly ${name}: { ${access}value: ${hostType(element.type, false)} };`);
      }
    }
    for (const members of this.program.moduleImports.values()) {
      for (const [name, element] of members)
        if (element instanceof asc.Function) outline.imports.push(memberFor(name, element, false));
    }
    writeFileSync(`.build/kernels/${basename(entry.source.normalizedPath, '.entry.ts')}.json`, JSON.stringify(outline));
  }
}
