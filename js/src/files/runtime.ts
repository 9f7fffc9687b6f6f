import { startRuntime } from '../runtime.js';
import { forJavaScript } from './messages.js';

/** The module that has the file readers. Maps that it reads stay in it. The bundle lies beside it. */
export const runtime = await startRuntime(new URL('./files.wasm', import.meta.url));
runtime.respell = forJavaScript;
