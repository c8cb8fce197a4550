import { cutGlyphs, type GlyphSet, LARGE } from './glyphs';

export default (): GlyphSet => cutGlyphs(LARGE);
