/** KV, as the OAuth provider needs it to be. */

const MAX_KEY_BYTES = 512;

/** KV takes one write a second to a key. */
const WRITE_GAP = 1000;
const TRIES = 5;

/**
 * A grant is written when it is allowed, when its code is exchanged and at each refresh, which can all come within a
 * second. The provider would answer 429, at which a host gives up its sign-in.
 */
async function inTurn(write: () => Promise<void>, triesLeft = TRIES): Promise<void> {
  try {
    await write();
  } catch (error) {
    if (triesLeft === 1 || !String(error).includes("429 Too Many Requests")) throw error;
    await scheduler.wait(WRITE_GAP * (1 + Math.random() / 4));
    await inTurn(write, triesLeft - 1);
  }
}

/**
 * The provider builds keys from the ids and tokens that it is sent, and KV throws on a long one. Nothing can be stored
 * under such a key, so it reads as missing, and each endpoint refuses it as it does any that it does not know.
 */
export const forOAuth = (kv: KVNamespace) =>
  ({
    get: async (key: string, options?: KVNamespaceGetOptions<"text">) =>
      Buffer.byteLength(key) > MAX_KEY_BYTES ? null : kv.get(key, options),
    put: (key, value, options) => inTurn(() => kv.put(key, value, options)),
    delete: (key) => inTurn(() => kv.delete(key)),
    list: (options) => kv.list(options),
  }) as KVNamespace;
