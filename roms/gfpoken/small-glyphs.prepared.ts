import { cutGlyphs, type GlyphSet, SMALL } from './glyphs';

export default (): GlyphSet => cutGlyphs(SMALL);
