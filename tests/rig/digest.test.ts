import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readContent, resize, writeContent } from '../../engines/dos/content';
import { digest, PagedDigest } from '../../hardware/rig/base/digest';

test('a digest that goes on from the first new page is that of the whole, after any writes and cuts', () => {
  const change = fc.tuple(fc.nat(20_000), fc.option(fc.tuple(fc.constantFrom('a', '\xff'), fc.nat(9000))));
  fc.assert(
    fc.property(fc.array(change), (changes) => {
      const [content, paged] = [[], new PagedDigest()];
      expect(paged.of(content)).toBe('ef46db3751d8e999');
      for (const [place, write] of changes) {
        if (write) writeContent(content, place, write[0].repeat(write[1]));
        else resize(content, place);
        expect(paged.of(content)).toBe(digest(readContent(content)));
      }
    }),
  );
});
