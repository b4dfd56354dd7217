import { generateKeyPairSync, randomBytes, sign } from "node:crypto";

/** Node reads certificates and cannot make them, so this writes the DER itself. */

function der(tag, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const { length } = body;
  const size = length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

const hex = (text) => Buffer.from(text, "hex");
const sequence = (...parts) => der(0x30, ...parts);
const oid = (text) => der(6, hex(text));
const time = (at) => der(0x18, `${new Date(at).toISOString().replace(/\D/g, "").slice(0, 14)}Z`);

const ALGORITHMS = { rsa: sequence(oid("2a864886f70d01010b"), der(5)), ec: sequence(oid("2a8648ce3d040302")) };

/** C, O, OU and CN. */
const NAME = sequence(
  ...Object.entries({ "06": "CN", "0a": "Test Financial", "0b": "Certification Authority", "03": "Test CA - R1" }).map(
    ([type, value]) => der(0x31, sequence(oid(`5504${type}`), der(0x0c, value))),
  ),
);

const YEAR = 365 * 86_400_000;

export const ecKeys = () => generateKeyPairSync("ec", { namedCurve: "P-256" });

/** Self-signed, in PEM. */
export function certificate(keys, { serial = `20${randomBytes(15).toString("hex")}`, until = Date.now() + YEAR } = {}) {
  const algorithm = ALGORITHMS[keys.publicKey.asymmetricKeyType];
  const key = keys.publicKey.export({ format: "der", type: "spki" });
  const validity = sequence(time(until - 5 * YEAR), time(until));
  const body = sequence(der(0xa0, der(2, [2])), der(2, hex(serial)), algorithm, NAME, validity, NAME, key);
  const whole = sequence(body, algorithm, der(3, [0], sign("sha256", body, keys.privateKey)));
  return `-----BEGIN CERTIFICATE-----\n${whole
    .toString("base64")
    .match(/.{1,64}/g)
    .join("\n")}\n-----END CERTIFICATE-----\n`;
}
