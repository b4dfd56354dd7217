import { BUILT } from "#built-ui";

export type AssetName = keyof typeof BUILT;

export const assetPath = (name: AssetName): string => BUILT[name].path;

export const assetBody = (name: AssetName): string => BUILT[name].body;

const BY_PATH = new Map(Object.values(BUILT).map((asset) => [asset.path, asset]));

/** Loaded on first use, so that nothing else waits for them. */
export const importAssets = async () => (await import("#built-import")).IMPORT;

const replyWith = ({ type, body }: { type: string; body: string }) =>
  new Response(body, { headers: { "content-type": type, "cache-control": "public, max-age=31536000, immutable" } });

async function serveForImport(path: string): Promise<Response> {
  const asset = Object.values(await importAssets()).find((it) => it.path === path);
  return asset ? replyWith(asset) : new Response(null, { status: 404 });
}

/** The stylesheet or script at `path`, if there is one. A path holds its content's hash, so it never goes stale. */
export function serveAsset({ method }: Request, path: string): Response | Promise<Response> | undefined {
  if (method !== "GET" && method !== "HEAD") return undefined;
  if (path.startsWith("/assets/import/")) return serveForImport(path);
  const asset = BY_PATH.get(path);
  return asset && replyWith(asset);
}
