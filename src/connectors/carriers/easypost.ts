import { createHmac } from "node:crypto";
import * as z from "zod";
import { type Tracking, trackingOf } from "../../domain/carriers/tracking.ts";
import { type Address, label } from "../../domain/input/fields.ts";
import { comparable } from "../../domain/input/plain-text.ts";
import { type Listener, provider } from "../connector.ts";
import { baseUrlSetting, call, errorCode, type Reply, readJson, secretSetting, stateAfter, waitOf } from "../http.ts";
import type { Carrier, LabelSeller, Sold, Trouble } from "./carrier.ts";
import { isSignature } from "./signature.ts";

/** Return labels and tracking through EasyPost. It has no idempotency key, but sells one label for a shipment. */

type Api = (method: "GET" | "POST", path: string, body?: object) => Promise<Reply>;

/** What people call a carrier, and what EasyPost does. It works out any other from the number. */
const CARRIERS = new Map([
  ["usps", "USPS"],
  ["ups", "UPS"],
  ["fedex", "FedEx"],
  ["dhlexpress", "DHLExpress"],
  ["canadapost", "CanadaPost"],
]);

const GRAMS_AN_OUNCE = 28.3495;

/** After these, the label has been sold or may yet be. */
const LEFT_OPEN = [
  "SHIPMENT.POSTAGE.EXISTS",
  "SHIPMENT.POSTAGE.TIMED_OUT",
  "SHIPMENT.POSTAGE.NO_RESPONSE",
  "SHIPMENT.PURCHASE.IN_PROGRESS",
];

function troubleIn(reply: Reply): Trouble {
  const { ok, status, body } = reply;
  if (ok) return { state: "unknown", problem: "unreadable_reply" };
  const problem = readJson(z.object({ error: z.object({ code: errorCode }) }), body)?.error.code ?? `http_${status}`;
  // 402 is a short balance, which the shop can top up.
  const state = LEFT_OPEN.includes(problem) ? "unknown" : status === 402 ? "retry" : stateAfter(status);
  return { problem, state, ...waitOf(reply) };
}

const read = <S extends z.ZodType>(schema: S, reply: Reply) => (reply.ok ? readJson(schema, reply.body) : undefined);

const tracker = z.object({
  tracking_code: z.string(),
  status: z.string(),
  tracking_details: z.array(
    z.object({ status: z.string().nullish(), message: z.string().nullish(), datetime: z.string().nullish() }),
  ),
});

/** A label that has only been printed has these. */
const NOT_HANDED_OVER = ["unknown", "pre_transit", "cancelled", "error"];

function trackingIn({ status, tracking_details }: z.output<typeof tracker>): Tracking | undefined {
  if (NOT_HANDED_OVER.includes(status)) return undefined;
  const scans = tracking_details
    .map((scan) => ({ status: scan.status, at: Date.parse(scan.datetime ?? ""), description: scan.message ?? "" }))
    .filter((scan) => Number.isFinite(scan.at) && !NOT_HANDED_OVER.includes(scan.status ?? "unknown"));
  if (status !== "delivered") return trackingOf(status === "return_to_sender" ? "turned_back" : "moving", scans);
  // A parcel that was sent back is "delivered" too, to its sender.
  if (scans.some((scan) => scan.status === "return_to_sender")) return trackingOf("turned_back", scans);
  const delivery = scans.findLast((scan) => scan.status === "delivered");
  return trackingOf("delivered", delivery ? scans.filter(({ at }) => at <= delivery.at) : scans);
}

/** Shoppers are sent to it, in plain text where a space would end it. */
const link = z.url({ protocol: /^https$/, normalize: true }).max(2000);

const forms = z.array(z.object({ form_type: z.string(), form_url: link })).catch([]);
const qrIn = (found: z.output<typeof forms>) => found.find((form) => form.form_type === "label_qr_code")?.form_url;

const soldShipment = z.object({
  tracking_code: label(100),
  postage_label: z.object({ label_url: link }),
  selected_rate: z.object({ carrier: label(100) }),
  refund_status: z.string().nullish(),
  tracker: tracker.optional().catch(undefined),
  forms,
});

const isRefunded = (status: string | null | undefined) => status === "submitted" || status === "refunded";

const addressFor = ({ name, line1, line2, city, region, postal_code, country, phone }: Address) => ({
  name,
  street1: line1,
  street2: line2,
  city,
  state: region,
  zip: postal_code,
  country,
  phone,
});

const pathOf = (shipment_id: string, action = "") => `/shipments/${encodeURIComponent(shipment_id)}${action}`;

function labelSeller(api: Api): LabelSeller {
  /** USPS prints the label at the counter from this code. A label without one is still a label. */
  async function makeQrCode(id: string): Promise<string | undefined> {
    const reply = await api("POST", pathOf(id, "/forms"), { form: { type: "label_qr_code" } }).catch(() => undefined);
    return reply && qrIn(read(z.object({ forms }), reply)?.forms ?? []);
  }

  async function soldIn(id: string, reply: Reply): Promise<Sold | undefined> {
    const found = read(soldShipment, reply);
    if (!found) return undefined;
    const { carrier } = found.selected_rate;
    const qr_url = qrIn(found.forms) ?? (carrier === "USPS" && !found.refund_status ? await makeQrCode(id) : undefined);
    return {
      state: "sold",
      label: { url: found.postage_label.label_url, qr_url, carrier, tracking_number: found.tracking_code },
      tracking: found.tracker && trackingIn(found.tracker),
      voided: isRefunded(found.refund_status),
    };
  }

  return {
    async quote({ claim_id, shopper, shop, grams }) {
      // The addresses are those of the parcel that went out. EasyPost swaps them for a return.
      const reply = await api("POST", "/shipments", {
        shipment: {
          is_return: true,
          reference: claim_id,
          to_address: addressFor(shopper),
          from_address: addressFor(shop),
          parcel: { weight: Math.ceil((grams / GRAMS_AN_OUNCE) * 10) / 10 },
        },
      });
      const rate = z.object({ id: z.string(), rate: z.string(), currency: z.string() });
      const made = read(z.object({ id: z.string(), rates: z.array(rate) }), reply);
      if (!made) return troubleIn(reply);
      const rates = made.rates.map(({ id, rate: price, currency }) => ({ id, price, currency }));
      return { state: "quoted", shipment_id: made.id, rates };
    },
    async buy(id, rate_id) {
      const reply = await api("POST", pathOf(id, "/buy"), { rate: { id: rate_id } });
      return (await soldIn(id, reply)) ?? troubleIn(reply);
    },
    async lookUp(id) {
      const reply = await api("GET", pathOf(id));
      if (read(z.object({ id: z.literal(id), postage_label: z.null() }), reply)) return { state: "unsold" };
      return (await soldIn(id, reply)) ?? troubleIn(reply);
    },
    async void(id) {
      const reply = await api("POST", pathOf(id, "/refund"));
      const status = read(z.object({ refund_status: errorCode }), reply)?.refund_status;
      if (!status) return troubleIn(reply);
      if (isRefunded(status)) return { state: "voided" };
      // A label that is very new may be rejected at first.
      const problem = `refund_${status}`;
      return status === "rejected" ? { state: "retry", problem, only_this: true } : { state: "failed", problem };
    },
  };
}

const carrier = (api: Api): Carrier => ({
  labels: labelSeller(api),
  knows: (name) => CARRIERS.has(comparable(name)),
  async follow({ number, carrier: name = "" }) {
    const reply = await api("POST", "/trackers", {
      tracker: { tracking_code: number, carrier: CARRIERS.get(comparable(name)) },
    });
    const made = read(tracker, reply);
    return made ? { state: "following", tracking: trackingIn(made) } : troubleIn(reply);
  },
});

const event = z.object({ description: z.enum(["tracker.created", "tracker.updated"]), result: tracker });

/** Its client libraries check the first header, and its support pages describe the second. */
function isSigned(secret: string, headers: Headers, body: string): boolean {
  const signs = (header: string, text: string) => {
    const digest = createHmac("sha256", secret.normalize("NFKD")).update(text).digest("hex");
    return isSignature(headers.get(header), `hmac-sha256-hex=${digest}`);
  };
  const request = `${headers.get("x-timestamp")}POST${headers.get("x-path")}${body}`;
  return signs("x-hmac-signature", body) || signs("x-hmac-signature-v2", request);
}

/** A push's age is not checked. A replay is harmless, because only a later report counts. */
const listener = (secret: string): Listener => ({
  async hear({ headers, body }) {
    if (!isSigned(secret, headers, body)) return undefined;
    const found = readJson(event, body)?.result;
    const tracking = found && trackingIn(found);
    return tracking ? [{ about: "parcel", tracking_number: found.tracking_code, tracking }] : [];
  },
});

export const easypost = provider({
  name: "easypost",
  settings: z.object({
    EASYPOST_API_KEY: secretSetting,
    // Without pushes, a return that was sent with its label would expire as never sent.
    EASYPOST_WEBHOOK_SECRET: secretSetting,
    EASYPOST_BASE_URL: baseUrlSetting("https://api.easypost.com/v2"),
  }),
  connect({ EASYPOST_API_KEY: key, EASYPOST_WEBHOOK_SECRET: secret, EASYPOST_BASE_URL: base }) {
    const headers = {
      authorization: `Basic ${Buffer.from(`${key}:`).toString("base64")}`,
      "content-type": "application/json",
    };
    const api: Api = (method, path, body) => call(base + path, { method, headers, body: JSON.stringify(body) });
    return {
      carrier: carrier(api),
      listener: listener(secret),
      async check() {
        const reply = await api("GET", "/trackers?page_size=1");
        return reply.ok ? undefined : troubleIn(reply).problem;
      },
    };
  },
});
