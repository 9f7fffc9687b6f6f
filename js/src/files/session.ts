import { checkMembers } from '../arguments.js';
import { CairnwayError } from '../errors.js';
import type { Status } from '../generated/abi.js';
import { Resource } from '../resource.js';
import { disk } from '../runtime.js';
import { toFlag } from '../scalars.js';
import type { Bytes } from '../types.js';
import { toJson } from './json.js';
import { runtime } from './runtime.js';
import { contentsOf, filesOnDisk } from './sources.js';

/** A request, with the fields that the manual gives for its type. */
export interface SessionRequest {
  type: string;
  [field: string]: unknown;
}

/** Its answer. A wrong request is answered too, with the status `error` and a `message`. */
export interface SessionAnswer {
  status: Status;
  message?: string;
  [field: string]: unknown;
}

/** "maps/../tiles/a.tsx" is "/tiles/a.tsx". */
function plainPath(path: string): string {
  return new URL(path.split('/').filter(Boolean).map(encodeURIComponent).join('/'), 'file:///')
    .pathname;
}

/** Named maps that answer the same JSON requests as the command line and the server. */
export class Session extends Resource {
  /** @internal It outlasts minifying. */
  static override readonly name = 'Session';
  readonly #files = new Map<string, Uint8Array>();
  readonly #readsDisk: boolean;

  /** A `load` can name only the files that were added, unless `disk` lets it read Node.js's too. */
  constructor(options: { disk?: boolean } = {}) {
    checkMembers(options, ['disk']);
    const readsDisk = toFlag(options.disk, 'disk') === 1;
    if (readsDisk && !disk) {
      throw new CairnwayError('disk needs Node.js');
    }
    const pointer = runtime.call(() =>
      runtime.output((session) => runtime.wasm.cairnway_session_create(1, 0, session)),
    );
    super({ runtime, pointer, free: runtime.wasm.cairnway_session_free });
    this.#readsDisk = readsDisk;
  }

  /** Makes a file known to `load`, by a name that may have folders. */
  addFile(name: string, contents: Bytes | string): void {
    this.#files.set(plainPath(name), contentsOf(contents));
  }

  /** Forgets it. Maps that were loaded from it stay. */
  removeFile(name: string): void {
    this.#files.delete(plainPath(name));
  }

  /** Answers one request. */
  answer(request: SessionRequest): SessionAnswer {
    return JSON.parse(this.answerText(toJson(request)));
  }

  /** The same in JSON text, where integers beyond 2^53 stay exact. */
  answerText(request: string): string {
    const onDisk = this.#readsDisk ? filesOnDisk() : undefined;
    const file = (path: string) => this.#files.get(plainPath(path)) ?? onDisk?.(path);
    return this.use((_, session) => {
      const text = runtime.putText(request, 'the request');
      const answer = runtime.list();
      const status = runtime.answering({ file }, () =>
        runtime.wasm.cairnway_session_answer(session, text, answer),
      );
      return runtime.countOf(answer) > 0 ? runtime.takeText(answer) : runtime.fail(status);
    });
  }
}
