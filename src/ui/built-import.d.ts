/** What `build/ui.js` makes for the import page alone. It is imported as `#built-import`. */
export const IMPORT: Record<
  "page.js" | "worker.js" | "orders.csv" | "orders.zh.csv",
  { path: string; type: string; body: string }
>;
