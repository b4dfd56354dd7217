// Pages may not have a `style` attribute, and an SVG is the one box that takes its size from other attributes.

type Look = "first" | "second";

const sizeOf = (part: number, whole: number) => `${Math.min(100, (100 * part) / (whole || part)).toFixed(2)}%`;

/** A bar that fills from the left, with `first` and then `second`. */
export const Meter = ({ whole, ...parts }: { whole: number } & Partial<Record<Look, number>>) => (
  <div class="meter">
    {Object.entries(parts).map(
      ([look, part]) => part > 0 && <svg class={`fill-${look}`} width={sizeOf(part, whole)} aria-hidden="true" />,
    )}
  </div>
);

/** One layer of a stacked column. */
export const Layer = ({ look, part, whole }: { look: Look; part: number; whole: number }) =>
  part > 0 ? <svg class={`fill-${look}`} height={sizeOf(part, whole)} aria-hidden="true" /> : null;

/** The colour that a name in a legend stands for. */
export const Key = ({ look }: { look: Look }) => <span class={`key fill-${look}`} />;
