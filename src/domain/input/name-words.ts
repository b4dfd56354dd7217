import { comparable } from "./plain-text.ts";

/** Names as they are searched for: with no case, accents or punctuation. */

/** Letters that are not a plain one with a mark on it. */
const PLAIN: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
  ς: "σ",
};

/** How Germans and Scandinavians write these on a keyboard that lacks them. */
const SPELT_OUT: Record<string, string> = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa" };

const respelt = (text: string, letters: Record<string, string>) =>
  text.replace(/\P{ASCII}/gu, (letter) => letters[letter] ?? letter);

const UNSPACED = /^[\p{Script=Han}\p{Script=Hangul}]+$/u;
const TOKEN = /[\p{Script=Han}\p{Script=Hangul}]+|(?:(?![\p{Script=Han}\p{Script=Hangul}])[\p{L}\p{M}\p{N}])+/gu;

export function tokensOf(text: string): string[] {
  const bare = text
    .replace(/['’‘`´ʼ]/g, "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "");
  return respelt(bare.normalize("NFC"), PLAIN).match(TOKEN) ?? [];
}

export const runTogether = (text: string): string => tokensOf(comparable(text)).join("");

/** Müller is both Muller and Mueller. */
export function spellingsOf(text: string): string[] {
  const lower = text.normalize("NFKC").toLowerCase();
  return [...new Set([lower, respelt(lower, SPELT_OUT)])];
}

const TITLE = /^(mrs?|ms|miss|dr|prof|herr|frau|mme|sra?|jr)$|(先生|女士|小姐|太太)$/;

/** Without titles and initials, which a caller adds or leaves out at will. */
export const nameWords = (tokens: string[]): string[] =>
  tokens.map((token) => token.replace(TITLE, "")).filter((word) => !/^[a-z]?$/.test(word));

const DOUBLE_SURNAME =
  /^(欧阳|歐陽|司马|司馬|上官|诸葛|諸葛|司徒|皇甫|令狐|夏侯|东方|慕容|尉迟|公孙|长孙|宇文|端木|南宫)/;

/** The surname and given name of a Chinese, Japanese or Korean name that is written as one word. */
export function unspacedParts(words: string[]): string[] {
  const [name = "", another] = words.filter((word) => UNSPACED.test(word));
  if (another) return [];
  const characters = [...name];
  const cuts = DOUBLE_SURNAME.test(name) ? [2] : characters.length === 4 ? [1, 2] : [1];
  return cuts.flatMap((cut) => {
    const given = characters.slice(cut);
    return given.length ? [characters.slice(0, cut).join(""), ...(given.length > 1 ? [given.join("")] : [])] : [];
  });
}
