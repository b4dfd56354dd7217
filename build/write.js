import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** Several servers may be building and reading the same file, so it changes whole, and only if it must. */
export function write(target, source) {
  if (existsSync(target) && readFileSync(target, "utf8") === source) return;
  const draft = `${target}.${process.pid}`;
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(draft, source);
  renameSync(draft, target);
}
