#!/usr/bin/env node
// The installed command. It starts `main.ts`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CODE_CACHE, compileMain } from './code-cache';

compileMain(__dirname, readFileSync(join(__dirname, CODE_CACHE))).runInThisContext()(require, __dirname);
