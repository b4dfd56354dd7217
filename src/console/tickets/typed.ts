import { frameWords as words } from "../../locales/console/frame.ts";
import type { Text } from "../../locales/text.ts";

/** What is wrong with text that must be given, if anything. */
export function faultIn(text: string, most: number): Text | undefined {
  if (!text) return words.required;
  return text.length > most ? words.tooLong(most) : undefined;
}
