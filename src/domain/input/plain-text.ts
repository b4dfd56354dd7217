/** Drops what a person cannot see but a model can read: control, format, tag and other ignorable characters. */
export function clean(text: string, max: number): string {
  const visible = /[^ -~]| {2}/.test(text)
    ? text
        .replace(/[\t-\r]/g, " ")
        .replace(/[\p{C}\p{Default_Ignorable_Code_Point}]/gu, "")
        .replace(/\s+/g, " ")
        .trim()
    : text.trim();
  if (visible.length <= max) return visible;
  const characters = [...visible];
  return characters.length > max ? `${characters.slice(0, max - 1).join("")}…` : visible;
}

/** The same for a message, whose lines are kept. */
export const cleanLines = (text: string, max: number): string =>
  text
    .slice(0, max)
    .split("\n")
    .map((line) => clean(line, max))
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();

/** Marks text that a shopper or third party wrote. It cannot close its own quotation. */
export const quoted = (text: string, max = 300): string => `«${clean(text, max).replace(/[«»]/g, '"')}»`;

/** The form in which names, postcodes and tracking numbers are compared. */
export const comparable = (text: string): string =>
  clean(text.normalize("NFKC"), 200).toLowerCase().replace(/[\s-]/g, "");

/** Keeps a refusal short when there are hundreds of choices. */
export const listed = (choices: string[]): string =>
  choices.slice(0, 20).join("; ") + (choices.length > 20 ? "; …" : "");
