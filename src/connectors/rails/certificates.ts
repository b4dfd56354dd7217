import { Buffer } from "node:buffer";
import { X509Certificate } from "node:crypto";
import * as z from "zod";
import { bytesOf, tryReading } from "./rsa.ts";

/** X.509 certificates of RSA keys, as people paste them and providers send them. */

/** The start of every object id of PKCS #1, 1.2.840.113549.1.1. */
const RSA = Buffer.from("06092a864886f70d0101", "hex");

/** Others are left unread, such as the SM2 and ECDSA ones among Alipay's roots. */
export const rsaCertificatesIn = (pasted: string): X509Certificate[] | undefined =>
  tryReading(
    (text) =>
      text
        .split(/-----END[^-]+-----/)
        .map(bytesOf)
        .filter((bytes) => bytes.includes(RSA))
        .map((bytes) => new X509Certificate(bytes)),
    pasted,
  );

export const certificatesSetting = z.string().transform((pasted, context) => {
  const [first, ...rest] = rsaCertificatesIn(pasted) ?? [];
  if (first) return [first, ...rest] as const;
  context.addIssue("is not an RSA certificate, in PEM or base64");
  return z.NEVER;
});

/** A file may go on with its issuers' certificates. */
export const certificateSetting = certificatesSetting.transform(([own]) => own);
