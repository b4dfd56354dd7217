import { Buffer } from "node:buffer";
import { createDecipheriv, type KeyObject } from "node:crypto";
import * as z from "zod";
import { call, type Reply } from "../http.ts";
import { lines, signText } from "./rsa.ts";

/** How a merchant signs a call to WeChat Pay, and opens what it seals. */

export type Merchant = { url: string; id: string; serial: string; privateKey: KeyObject; apiV3Key: string };

type Call = { method: "GET" | "POST"; path: string; fields?: object; publicKeyId?: string };

export function callWechat(merchant: Merchant, { method, path, fields, publicKeyId }: Call): Promise<Reply> {
  const body = fields && JSON.stringify(fields);
  const timestamp = String(Math.floor(Date.now() / 1000));
  const nonce_str = crypto.randomUUID().replaceAll("-", "");
  const signature = signText(merchant.privateKey, lines(method, path, timestamp, nonce_str, body ?? ""));
  const proof = Object.entries({ mchid: merchant.id, nonce_str, timestamp, serial_no: merchant.serial, signature });
  const headers = {
    authorization: `WECHATPAY2-SHA256-RSA2048 ${proof.map(([name, value]) => `${name}="${value}"`).join(",")}`,
    accept: "application/json",
    "content-type": "application/json",
    // This asks for the reply to be signed with that key, and not with a platform certificate.
    ...(publicKeyId && { "wechatpay-serial": publicKeyId }),
  };
  return call(merchant.url + path, { method, headers, body });
}

export const sealed = z.object({ ciphertext: z.string(), nonce: z.string(), associated_data: z.string().nullish() });

const TAG_BYTES = 16;

/** It throws if the key is wrong. */
export function unseal({ ciphertext, nonce, associated_data }: z.output<typeof sealed>, key: string): string {
  const bytes = Buffer.from(ciphertext, "base64");
  const decipher = createDecipheriv("aes-256-gcm", Buffer.from(key), Buffer.from(nonce));
  decipher.setAAD(Buffer.from(associated_data ?? ""));
  decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
  return Buffer.concat([decipher.update(bytes.subarray(0, -TAG_BYTES)), decipher.final()]).toString();
}
