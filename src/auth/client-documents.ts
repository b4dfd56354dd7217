import { documentWords as words } from "../locales/pages.ts";
import type { Text } from "../locales/text.ts";

/** A host may register, or give the address of a metadata document as its client id. */

export const namesDocument = (clientId: string): boolean => URL.parse(clientId)?.protocol === "https:";

/** The provider gives only a message. It can quote the document, which anybody may write, so it is never shown. */
export function whyUnfetched(url: string, message: string): Text {
  const host = URL.parse(url)?.host ?? "";
  const status = /^Failed to fetch client metadata: HTTP (\d+)$/.exec(message)?.[1];
  if (status === "401" || status === "403") return words.refused(host, status);
  if (status) return words.answered(host, status);
  if (message.startsWith("Client metadata fetch timed out")) return words.slow(host);
  if (message.startsWith("Client metadata response body could not be read")) return words.unreachable(host);
  return /client|CIMD|redirect.uri|_types?\b|jwks|token_endpoint|^Invalid /i.test(message)
    ? words.invalid(host)
    : words.unreachable(host);
}
