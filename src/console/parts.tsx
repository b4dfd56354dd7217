import type { Child } from "hono/jsx";
import type { StoredEvent } from "../domain/audit-event.ts";
import { frameWords as words } from "../locales/console/frame.ts";
import type { Text } from "../locales/text.ts";
import { Icon, type IconName } from "./icons.tsx";
import { useView } from "./view.ts";

const TONES: Record<string, string> = {
  awaiting_approval: "warn",
  awaiting_shop: "warn",
  awaiting_payment: "warn",
  awaiting_payout: "warn",
  awaiting_shipment: "warn",
  open: "warn",
  high: "warn",
  unknown: "warn",
  awaiting_return: "info",
  processing: "info",
  shipped: "info",
  paid: "info",
  succeeded: "good",
  delivered: "good",
  answered: "good",
  rejected: "bad",
  refused: "bad",
  failed: "bad",
  urgent: "bad",
};

/** A status of any kind, by its name. */
export function Tag<Value extends string>({ of, names }: { of: Value; names: Record<Value, Text> }) {
  return <span class={`tag ${TONES[of] ?? ""}`}>{useView().say(names[of])}</span>;
}

export const Fact = ({ label, children }: { label: Text; children?: Child }) =>
  children ? (
    <>
      <dt>{useView().say(label)}</dt>
      <dd>{children}</dd>
    </>
  ) : null;

export const Notice = ({ tone = "", children }: { tone?: "good" | "bad" | ""; children: Child }) => (
  <p class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
    {children}
  </p>
);

export const Empty = ({ text, icon = "inbox" }: { text: Text; icon?: IconName }) => (
  <p class="empty">
    <Icon name={icon} />
    {useView().say(text)}
  </p>
);

export const Hidden = ({ values }: { values: Record<string, string | number | undefined> }) => (
  <>
    {Object.entries(values).map(
      ([name, value]) => value !== undefined && <input type="hidden" name={name} value={value} />,
    )}
  </>
);

/** A form that is only a button. */
export const PostButton = ({
  to,
  values = {},
  label,
  look = "link",
}: {
  to: string;
  values?: Record<string, string | number>;
  label: Text;
  look?: string;
}) => (
  <form method="post" action={to}>
    <Hidden values={values} />
    <button type="submit" class={look}>
      {useView().say(label)}
    </button>
  </form>
);

export const NextPage = ({
  cursor,
  path,
  query = {},
  anchor,
}: {
  cursor?: string;
  path: string;
  query?: Record<string, string>;
  anchor?: string;
}) =>
  cursor ? (
    <a
      class="button quiet"
      href={`${path}?${new URLSearchParams({ ...query, cursor })}${anchor ? `#${anchor}` : ""}`}
      rel="next"
    >
      {useView().say(words.more)}
    </a>
  ) : null;

export function Copyable({ text }: { text: string }) {
  const { say } = useView();
  return (
    <div class="copy">
      <pre>{text}</pre>
      <button type="button" class="quiet" data-copied={say(words.copied)} hidden>
        {say(words.copy)}
      </button>
    </div>
  );
}

/** Tells the second of two people, or of two clicks, what the first did. */
export function Overtaken({ by }: { by: StoredEvent | undefined }) {
  const { say, event, who, ago } = useView();
  return by ? <Notice tone="bad">{say(words.overtaken(event(by.type), who(by.actor), ago(by.at)))}</Notice> : null;
}
