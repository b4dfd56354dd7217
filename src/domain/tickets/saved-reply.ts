import * as z from "zod";
import { BLANKS } from "../../locales/console/replies.ts";

/** Words that staff use often, with blanks for what differs. */

export const MOST_SAVED_REPLIES = 100;
export const LONGEST_TITLE = 60;

export const storedReply = z.object({ id: z.string(), title: z.string(), text: z.string(), version: z.number() });
export type SavedReply = z.infer<typeof storedReply>;

type Blank = keyof typeof BLANKS;
type Fillings = Partial<Record<Blank, string>>;

/** A Chinese keyboard types the wide braces. */
const BRACED = /( ?)[{｛]\s*([\p{L}_][\p{L}_ ]{0,19}?)\s*[}｝]/gu;

/** Either language's name for it will do, since colleagues share the replies. */
const blankCalled = (name: string): Blank | undefined =>
  (Object.keys(BLANKS) as Blank[]).find((blank) => Object.values(BLANKS[blank]).includes(name.toLowerCase()));

/** A greeting does without a name. Any other blank that is not known stays, for a person to fill in. */
export const filledIn = (text: string, fillings: Fillings): string =>
  text.replace(BRACED, (whole, space, name) => {
    const blank = blankCalled(name);
    const filling = blank && fillings[blank];
    if (filling) return space + filling;
    return blank === "name" ? "" : whole;
  });

const firstBraced = (text: string, isBlank: boolean): string | undefined =>
  [...text.matchAll(BRACED)].find(([, , name = ""]) => !!blankCalled(name) === isBlank)?.[0].trim();

/** The first that nobody has filled in. */
export const blankIn = (text: string) => firstBraced(text, true);

/** The first thing in braces that would never be filled in. */
export const misspeltBlankIn = (text: string) => firstBraced(text, false);
