import { createHash } from "node:crypto";
import * as z from "zod";
import { type Tracking, trackingOf } from "../../domain/carriers/tracking.ts";
import { comparable } from "../../domain/input/plain-text.ts";
import { type Listener, provider } from "../connector.ts";
import { baseUrlSetting, call, readJson, secretSetting, stateAfter, waitOf } from "../http.ts";
import type { Carrier } from "./carrier.ts";
import { isSignature } from "./signature.ts";

/** Tracking through 快递100. It sells no labels here. */

/** Its code for each company, by how people begin the name. It works out any other from the number. */
const COMPANIES: [RegExp, string][] = [
  [/^(顺丰快运|shunfengkuaiyun)/, "shunfengkuaiyun"],
  [/^(顺丰|shunfeng|sf(express)?$)/, "shunfeng"],
  [/^(中通(快递)?|zhongtong|zto(express)?)$/, "zhongtong"],
  [/^(圆通(速递|快递)?|yuantong|yto(express)?)$/, "yuantong"],
  [/^(申通(快递)?|shentong|sto(express)?)$/, "shentong"],
  [/^(韵达(快递|速递)?|yunda(express)?)$/, "yunda"],
  [/^(京东(物流|快递)?|jd)$/, "jd"],
  [/^(极兔(速递|快递)?|jtexpress)$/, "jtexpress"],
  [/^(邮政)?ems$/, "ems"],
];

const companyOf = (name = "") => COMPANIES.find(([written]) => written.test(comparable(name)))?.[1];

const NEED_PHONE = ["shunfeng", "shunfengkuaiyun", "zhongtong"];

/** As it is dialled in China. Of a number that a marketplace has masked, the last four digits are left. */
const dialled = (phone = "") => /\d{4,}$/.exec(phone.replace(/^\+86|[\s-]/g, ""))?.[0];

/** Its documents show a code both as text and as a number. */
const code = z.union([z.string().regex(/^\d{1,4}$/), z.int()]).transform(String);

const SUBSCRIBED = ["200", "501"];
/** A fault of its own, a wrong key, and a key with no parcels left. */
const MAY_PASS = ["500", "600", "601"];

type Account = { base: string; key: string; salt: string; callbackurl: string | undefined };

const carrier = ({ base, key, salt, callbackurl }: Account): Carrier => ({
  knows: (name) => !!companyOf(name) || /\p{Script=Han}/u.test(name),
  async follow({ number, carrier: name, phone }) {
    if (!callbackurl) return { state: "retry", problem: "no_public_address" };
    const company = companyOf(name);
    const parameters = {
      callbackurl,
      salt,
      autoCom: company ? undefined : "1",
      phone: !company || NEED_PHONE.includes(company) ? dialled(phone) : undefined,
    };
    const param = JSON.stringify({ company: company ?? "", number, key, parameters });
    const reply = await call(`${base}/poll`, {
      method: "POST",
      headers: { "content-type": "application/x-www-form-urlencoded" },
      body: new URLSearchParams({ schema: "json", param }).toString(),
    });
    const answer = readJson(z.object({ returnCode: code }), reply.body)?.returnCode;
    if (!answer) return { state: stateAfter(reply.status), problem: `http_${reply.status}`, ...waitOf(reply) };
    if (SUBSCRIBED.includes(answer)) return { state: "following" };
    return { state: MAY_PASS.includes(answer) ? "retry" : "failed", problem: `code_${answer}` };
  },
});

const push = z.object({
  lastResult: z.object({
    nu: z.string(),
    state: code,
    data: z.array(z.object({ ftime: z.string(), context: z.string() })),
  }),
});

/** Signed for; signed for on its return; returning; refused. */
const STATES = new Map<string, Tracking["state"]>([
  ["3", "delivered"],
  ["4", "turned_back"],
  ["6", "turned_back"],
  ["14", "turned_back"],
]);

function trackingIn({ state, data }: z.output<typeof push>["lastResult"]): Tracking | undefined {
  // Its times have no zone, and its list has the newest first.
  const scans = data
    .map(({ ftime, context }) => ({ at: Date.parse(`${ftime.replace(" ", "T")}+08:00`), description: context }))
    .filter(({ at }) => Number.isFinite(at))
    .toReversed();
  return trackingOf(STATES.get(state) ?? "moving", scans);
}

const listener = (salt: string): Listener => ({
  async hear({ body }) {
    const form = new URLSearchParams(body);
    const param = form.get("param") ?? "";
    if (!isSignature(form.get("sign"), createHash("md5").update(param).update(salt).digest("hex"))) return undefined;
    const found = readJson(push, param)?.lastResult;
    const tracking = found && trackingIn(found);
    return tracking ? [{ about: "parcel", tracking_number: found.nu, tracking }] : [];
  },
  acknowledge: () => Response.json({ result: true, returnCode: "200", message: "成功" }),
});

export const kuaidi100 = provider({
  name: "kuaidi100",
  settings: z.object({
    KUAIDI100_KEY: secretSetting,
    // It is all that proves a push, and one push lets it be guessed at leisure.
    KUAIDI100_SALT: z.string().trim().min(16, "must have at least 16 characters"),
    KUAIDI100_BASE_URL: baseUrlSetting("https://poll.kuaidi100.com"),
  }),
  connect: ({ KUAIDI100_KEY: key, KUAIDI100_SALT: salt, KUAIDI100_BASE_URL: base }, { noticeUrl }) => ({
    carrier: carrier({ base, key, salt, callbackurl: noticeUrl }),
    listener: listener(salt),
  }),
});
