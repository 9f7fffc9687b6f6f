/**
 * @typedef {Record<string, any>} Message A request, an answer or an event.
 *
 * @typedef {object} Channel Carries the text of messages to an engine, and back.
 * @property {boolean} isServer Whether other people can reach the same engine.
 * @property {(text: string) => void} send
 * @property {(receive: (text: string) => void, close: (reason: string) => void) => void} listen
 */

/**
 * Asks requests over a channel. It dispatches `notice` for each event of a subscription, `busy` when
 * `waiting` changes, `close` when the channel is lost and `reopen` when it has another.
 */
export class Engine extends EventTarget {
  /** @type {Map<number, {resolve: (answer: Message) => void, reject: (error: Error) => void}>} */
  #pending = new Map();
  #nextId = 1;
  #channel;
  /** Why the channel closed, if it has. */
  closed = '';
  /** A server closes the connection on a longer request, so none is sent. */
  maxBytes = Infinity;

  /** @param {Channel} channel */
  constructor(channel) {
    super();
    this.#channel = channel;
    this.isServer = channel.isServer;
    this.#listen();
  }

  /**
   * Goes on over a new channel, on which it has no subscriptions and no private maps.
   * @param {Channel} channel
   */
  reopen(channel) {
    this.#channel = channel;
    this.#listen();
    this.closed = '';
    this.dispatchEvent(new Event('reopen'));
  }

  get waiting() {
    return this.#pending.size;
  }

  /**
   * The answer, whatever its status.
   * @param {Message} request
   * @returns {Promise<Message>}
   */
  ask(request) {
    return new Promise((resolve, reject) => {
      if (this.closed) {
        throw new Error(this.closed);
      }
      const id = this.#nextId++;
      const text = JSON.stringify({ id, ...request });
      if (new TextEncoder().encode(text).length > this.maxBytes) {
        throw new Error(
          `This is more than the server takes: its --max-body-bytes is ${this.maxBytes}.`,
        );
      }
      this.#channel.send(text);
      this.#pending.set(id, { resolve, reject });
      this.dispatchEvent(new Event('busy'));
    });
  }

  /**
   * The answer, which must be `ok`.
   * @param {Message} request
   */
  async require(request) {
    const answer = await this.ask(request);
    if (answer.status !== 'ok') {
      throw new Error(answer.message ?? answer.status);
    }
    return answer;
  }

  #listen() {
    this.#channel.listen(
      (text) => this.#receive(JSON.parse(text)),
      (reason) => this.#close(reason),
    );
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.event) {
      this.dispatchEvent(new CustomEvent('notice', { detail: message }));
      return;
    }
    // A request that is refused unread cannot have its id echoed, but is answered in its turn.
    const id = message.id ?? this.#pending.keys().next().value;
    this.#pending.get(id)?.resolve(message);
    this.#pending.delete(id);
    this.dispatchEvent(new Event('busy'));
  }

  /** @param {string} reason */
  #close(reason) {
    this.closed = reason;
    for (const { reject } of this.#pending.values()) {
      reject(new Error(reason));
    }
    this.#pending.clear();
    this.dispatchEvent(new Event('busy'));
    this.dispatchEvent(new Event('close'));
  }
}
