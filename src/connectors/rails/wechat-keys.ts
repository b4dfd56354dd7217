import type { KeyObject, X509Certificate } from "node:crypto";
import * as z from "zod";
import { HOUR, MINUTE } from "../../domain/calendar.ts";
import { readJson } from "../http.ts";
import { rsaCertificatesIn } from "./certificates.ts";
import { tryReading } from "./rsa.ts";
import { problemIn, type Signer, signatureOn } from "./signed-replies.ts";
import { callWechat, type Merchant, sealed, unseal } from "./wechat-calls.ts";

/**
 * WeChat Pay signs with its public key or with a platform certificate, and names which. It mixes two certificates while
 * it renews one, and both kinds while a merchant changes over, so the key is chosen for each message.
 */

export type PublicKey = { id: string; key: KeyObject };

const prefix = "wechatpay";

/** So that a certificate which has been withdrawn stops being trusted. */
const KEPT_FOR = 12 * HOUR;

/** Anybody can post a notice that names an unknown certificate. */
const GAP_FOR_NOTICES = MINUTE;

type Held = { certificates: X509Certificate[]; until: number; triedAt: number };

/** For as long as the isolate lives. No promise is kept, since one request cannot wait on another's call. */
const heldBySettings = new WeakMap<object, Held>();

const listing = z.object({ data: z.array(z.object({ encrypt_certificate: sealed })) });

const serialOn = (headers: Headers) => headers.get("wechatpay-serial") ?? "";

const isHex = (serial: string) => /^[0-9a-f]{1,64}$/i.test(serial);

const keyAmong = (certificates: X509Certificate[], serial: string) =>
  certificates.find(
    ({ serialNumber, validTo }) =>
      isHex(serial) && BigInt(`0x${serialNumber}`) === BigInt(`0x${serial}`) && Date.now() <= Date.parse(validTo),
  )?.publicKey;

/** The certificates, or the problem. Their seal shows who sent them, and the reply's signature that it is no replay. */
async function download(merchant: Merchant, publicKey: PublicKey | undefined): Promise<X509Certificate[] | string> {
  const reply = await callWechat(merchant, { method: "GET", path: "/v3/certificates" });
  if (!reply.ok) return problemIn(reply) === "RESOURCE_NOT_EXISTS" ? "wechat_public_key_needed" : problemIn(reply);
  const listed = readJson(listing, reply.body)?.data;
  if (!listed) return "bad_reply";
  const opened = tryReading((all) => all.map((it) => unseal(it.encrypt_certificate, merchant.apiV3Key)), listed);
  if (!opened) return "wrong_api_v3_key";
  const certificates = opened.flatMap((text) => rsaCertificatesIn(text) ?? []);
  const serial = serialOn(reply.headers);
  const key = serial === publicKey?.id ? publicKey.key : keyAmong(certificates, serial);
  return signatureOn(reply, { prefix, key }) === "good" ? certificates : "bad_signature";
}

export function keysOf(settings: object, merchant: Merchant, publicKey: PublicKey | undefined) {
  const held = heldBySettings.get(settings) ?? { certificates: [], until: 0, triedAt: 0 };
  heldBySettings.set(settings, held);
  let downloading: Promise<string | undefined> | undefined;

  async function replace() {
    held.triedAt = Date.now();
    const found = await download(merchant, publicKey).catch(() => "no_reply");
    if (typeof found === "string") return found;
    Object.assign(held, { certificates: found, until: Date.now() + KEPT_FOR });
    return undefined;
  }

  /** Gives the problem, if there is one. */
  function refresh() {
    downloading ??= replace().finally(() => {
      downloading = undefined;
    });
    return downloading;
  }

  const heldKey = (serial: string) => (Date.now() < held.until ? keyAmong(held.certificates, serial) : undefined);

  async function signerOf(headers: Headers, mayDownload: boolean): Promise<Signer> {
    const serial = serialOn(headers);
    if (serial === publicKey?.id) return { prefix, key: publicKey.key };
    if (serial.startsWith("PUB_KEY_ID_")) return { prefix, key: undefined, problem: "wechat_public_key_needed" };
    const problem = mayDownload && isHex(serial) && !heldKey(serial) ? await refresh() : undefined;
    return { prefix, key: heldKey(serial), problem };
  }

  return {
    publicKeyId: publicKey?.id,
    refresh,
    ofReply: (headers: Headers) => signerOf(headers, true),
    ofNotice: (headers: Headers) => signerOf(headers, Date.now() - held.triedAt >= GAP_FOR_NOTICES),
  };
}

export type Keys = ReturnType<typeof keysOf>;
