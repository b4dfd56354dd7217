/** Line drawings on a grid of 24. Each stands beside words that say the same, so a screen reader skips it. */

const RING = "M12 3a9 9 0 100 18 9 9 0 000-18z";

const DRAWINGS = {
  inbox: "M3 13l3-8h12l3 8v6H3zM3 13h5l1.5 3h5l1.5-3h5",
  tickets: "M4 5h16v12h-9l-4 4v-4H4zM8 9.5h8M8 13h5",
  orders: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  overview: "M4 4v16h16M9 16v-4M13.5 16V7M18 16v-6",
  policy: "M12 3l8 3v6c0 4.5-3.5 7.5-8 9-4.5-1.5-8-4.5-8-9V6zM9 12l2 2 4-4",
  rules: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 100 4 2 2 0 000-4zM9 15a2 2 0 100 4 2 2 0 000-4z",
  knowledge: "M12 6c-2-1.5-5-2-9-2v14c4 0 7 .5 9 2 2-1.5 5-2 9-2V4c-4 0-7 .5-9 2zM12 6v14",
  access: "M9 4a4 4 0 100 8 4 4 0 000-8zM2 20c0-3 3-5 7-5s7 2 7 5M16 4.5a4 4 0 010 7M19 15.5c2 1 3 2.5 3 4.5",
  start: "M5 21V4h14l-3 4.5 3 4.5H5",
  mailbox: "M3 5h18v14H3zM3 7l9 6 9-6",
  import: "M12 15V4M7.5 8.5L12 4l4.5 4.5M4 15v5h16v-5",
  export: "M12 4v11M7.5 10.5L12 15l4.5-4.5M4 15v5h16v-5",
  connections: "M9 3v5M15 3v5M6 8h12v3a6 6 0 01-12 0zM12 17v4",
  replies: "M9 5L4 10l5 5M4 10h10a6 6 0 016 6v3",
  search: "M11 4a7 7 0 100 14 7 7 0 000-14zM16 16l5 5",
  menu: "M4 7h16M4 12h16M4 17h16",
  back: "M15 5l-7 7 7 7",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  alert: `${RING}M12 7.5V13M12 16.5v.01`,
  clock: `${RING}M12 7v5l3 2`,
  note: "M4 4h16v10l-6 6H4zM14 20v-6h6",
};

export type IconName = keyof typeof DRAWINGS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={DRAWINGS[name]} />
  </svg>
);

/** A person's initial, on a colour that is always theirs. */
export function Avatar({ name }: { name: string }) {
  const letters = [...name.trim()];
  const hue = letters.reduce((sum, letter) => sum + (letter.codePointAt(0) ?? 0), 0) % 4;
  // The stylesheet draws the letter, so that it is not copied or found with the name beside it.
  return <span class={`avatar hue-${hue}`} data-initial={letters[0]?.toUpperCase()} aria-hidden="true" />;
}
