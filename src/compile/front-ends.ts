import type { FrontEnd } from './workload.js';

/** The formats that `generate` reads beside Score. */
export const FRONT_ENDS: readonly FrontEnd[] = [];
