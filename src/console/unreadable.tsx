import { type Child, ErrorBoundary, Fragment } from "hono/jsx";
import { logFault } from "../desk/faults.ts";
import type { Entry, Opened } from "../desk/orders/find-orders.ts";
import { caseWords, unreadableOrder } from "../locales/console/cases.ts";
import { Notice } from "./parts.tsx";
import { useView } from "./view.ts";

type Props<T> = { entry: Entry<T>; draw(order: T & Opened): Child; as?: "li" | typeof Fragment };

/** One order's place in a list. If it cannot be read or drawn, staff are told so, and the rest of the list stands. */
export function OrUnreadable<T>({ entry, draw, as: Place = Fragment }: Props<T>) {
  const { say } = useView();
  const Drawn = () => {
    if (!entry.order) throw entry.fault;
    return <>{draw(entry)}</>;
  };
  const notice = (fault: unknown) => (
    <Place>
      <Notice tone="bad">
        <strong>{say(caseWords.order(entry.order_id))}</strong>{" "}
        {say(unreadableOrder(logFault(fault, `order ${entry.order_id}`)))}
      </Notice>
    </Place>
  );
  return (
    <ErrorBoundary fallbackRender={notice}>
      <Drawn />
    </ErrorBoundary>
  );
}
