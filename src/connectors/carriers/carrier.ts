import type { Printed, Rate } from "../../domain/carriers/label.ts";
import type { Parcel, Tracking } from "../../domain/carriers/tracking.ts";
import type { Address } from "../../domain/input/fields.ts";
import type { Wait } from "../connector.ts";

/** What Aftercare asks of a carrier. As with every connector, a call that throws has an unknown outcome. */

/** `failed` did nothing, and never will. `retry` did nothing, and may work later. */
export type Trouble = { state: "failed" | "retry" | "unknown"; problem: string } & Wait;

export type Sold = {
  state: "sold";
  label: Printed;
  /** What the carrier knows of the parcel, once it has scanned the label. */
  tracking?: Tracking;
  voided?: boolean;
};

export type LabelSeller = {
  /** Makes a shipment from the shopper to the shop. It costs nothing, so one whose reply is lost does no harm. */
  quote(request: {
    claim_id: string;
    shopper: Address;
    shop: Address;
    grams: number;
    currency: string;
  }): Promise<{ state: "quoted"; shipment_id: string; rates: Rate[] } | Trouble>;
  /** A shipment is never sold twice. The seller follows the parcel without being asked. */
  buy(shipment_id: string, rate_id: string): Promise<Sold | Trouble>;
  /** `unsold` must be the carrier's word, and never a guess. */
  lookUp(shipment_id: string): Promise<Sold | { state: "unsold" } | Trouble>;
  void(shipment_id: string): Promise<{ state: "voided" } | Trouble>;
};

export type Carrier = {
  labels?: LabelSeller;
  /** Whether this is one of its own, by the name that a shop or a shopper gave. */
  knows(carrier: string): boolean;
  /**
   * Asks to be told of the parcel's scans, and is safe to repeat. Some carriers want a `phone` that is on the parcel.
   * One that need not be asked has none.
   */
  follow?(parcel: Parcel & { phone?: string }): Promise<{ state: "following"; tracking?: Tracking } | Trouble>;
};
