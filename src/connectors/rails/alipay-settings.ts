import { createHash, type KeyObject, type X509Certificate } from "node:crypto";
import * as z from "zod";
import { baseUrlSetting } from "../http.ts";
import { certificateSetting, certificatesSetting } from "./certificates.ts";
import { missing } from "./fields.ts";
import { isPair, privateKeySetting, publicKeySetting } from "./rsa.ts";

/** An application is in public key mode or in certificate mode, and its secrets say which. */

/** Alipay's name for a certificate: a digest of its issuer, last part first, and its serial number in decimal. */
const snOf = ({ issuer, serialNumber }: X509Certificate) =>
  createHash("md5")
    .update(`${issuer.split("\n").toReversed().join()}${BigInt(`0x${serialNumber}`)}`)
    .digest("hex");

/** Of the `alipayRootCert.crt` that every merchant is given. The file is ten bytes too long to be a Worker's secret. */
const USUAL_ROOTS = "687b59193f3f462dd5336e5abf83c5d8_02941eef3187dddf3d3b83462e1dfcf6";

export const alipaySettings = z
  .object({
    ALIPAY_APP_ID: z.string().trim().regex(/^\d+$/, "must be the application's number"),
    ALIPAY_PRIVATE_KEY: privateKeySetting,
    ALIPAY_PUBLIC_KEY: publicKeySetting.optional(),
    ALIPAY_APP_CERT: certificateSetting.optional(),
    ALIPAY_PUBLIC_CERT: certificateSetting.optional(),
    ALIPAY_ROOT_CERT: certificatesSetting.optional(),
    ALIPAY_BASE_URL: baseUrlSetting("https://openapi.alipay.com"),
  })
  .refine((it) => it.ALIPAY_PUBLIC_KEY || it.ALIPAY_APP_CERT || it.ALIPAY_PUBLIC_CERT, missing("ALIPAY_PUBLIC_KEY"))
  .refine((it) => it.ALIPAY_APP_CERT || !it.ALIPAY_PUBLIC_CERT, missing("ALIPAY_APP_CERT"))
  .refine((it) => it.ALIPAY_PUBLIC_CERT || !it.ALIPAY_APP_CERT, missing("ALIPAY_PUBLIC_CERT"))
  .superRefine((it, context) => {
    const isOwn = (key: KeyObject | undefined) => key && isPair(it.ALIPAY_PRIVATE_KEY, key);
    const fault = (name: keyof typeof it, message: string) =>
      context.addIssue({ code: "custom", path: [name], message });
    if (isOwn(it.ALIPAY_PUBLIC_KEY)) fault("ALIPAY_PUBLIC_KEY", "is the application's own key, and must be Alipay's");
    if (isOwn(it.ALIPAY_PUBLIC_CERT?.publicKey))
      fault("ALIPAY_PUBLIC_CERT", "is the application's own certificate, and must be Alipay's");
    if (it.ALIPAY_APP_CERT && !isOwn(it.ALIPAY_APP_CERT.publicKey))
      fault("ALIPAY_APP_CERT", "is not the certificate of ALIPAY_PRIVATE_KEY");
  });

export type Account = {
  url: string;
  appId: string;
  privateKey: KeyObject;
  alipayKey: KeyObject;
  /** In certificate mode. */
  sn?: { app: string; alipay: string; roots: string };
};

type Settings = z.output<typeof alipaySettings>;

/** Certificates come first, so that a shop can move to them before it deletes the old key. */
function readAccount(settings: Settings): Account {
  const { ALIPAY_APP_CERT: app, ALIPAY_PUBLIC_CERT: alipay, ALIPAY_ROOT_CERT: roots } = settings;
  return {
    url: settings.ALIPAY_BASE_URL,
    appId: settings.ALIPAY_APP_ID,
    privateKey: settings.ALIPAY_PRIVATE_KEY,
    alipayKey: alipay?.publicKey ?? (settings.ALIPAY_PUBLIC_KEY as KeyObject),
    sn: app && alipay && { app: snOf(app), alipay: snOf(alipay), roots: roots?.map(snOf).join("_") ?? USUAL_ROOTS },
  };
}

/** Providers are connected for every request, and their settings are read once. */
const accounts = new WeakMap<Settings, Account>();

export function accountOf(settings: Settings): Account {
  const account = accounts.get(settings) ?? readAccount(settings);
  accounts.set(settings, account);
  return account;
}
