import { parseSheet } from './font';

export default (read: (path: string) => string): number[] => [...parseSheet(read('hardware/pc/fonts/cp437-8x16.txt'))];
