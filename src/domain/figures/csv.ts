/** Plain ids and words. A spreadsheet would run a formula, round a long number, drop a leading zero or see a date. */
const MISREAD = /^[\s=+\-@＝＋－＠]|^0\d+$|^\d{12,}$|^\d+([-/:.,]\d+)+$|^\d+e\d+$/i;

/** Where the list separator is a semicolon, a spreadsheet ignores our quotes and starts a new cell inside ours. */
const INNER_FORMULA = /(?<=[;\t\r\n][\s"]*)[=+\-@＝＋－＠]/g;

const quote = (cell: string) => (/[",;\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

/** What the server itself wrote, and a spreadsheet may read as a number or a date. */
type Figure = { figure: string | undefined };

export type Cell = string | undefined | Figure;

/** A time on the shop's own clock, in the form that spreadsheets read as one. */
export const timeCell = (iso: string | undefined): Cell => ({ figure: iso?.slice(0, 19).replace("T", " ") });

/** A leading apostrophe keeps a cell as text. */
const asText = (cell: string) => (MISREAD.test(cell) ? `'${cell}` : cell).replace(INNER_FORMULA, "'$&");

const written = (cell: Cell = "") => (typeof cell === "object" ? (cell.figure ?? "") : quote(asText(cell)));

export const csvLine = (cells: Cell[]): string => `${cells.map(written).join(",")}\r\n`;

/** Without it, Excel reads UTF-8 as the local code page. */
export const BYTE_ORDER_MARK = "\ufeff";
