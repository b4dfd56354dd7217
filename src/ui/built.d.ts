/** What `build/ui.js` makes of each file directly in `styles/` and `scripts/`. It is imported as `#built-ui`. */
export const BUILT: Record<
  | "chat.css"
  | "chat.js"
  | "widget.js"
  | "page.css"
  | "sign-in.js"
  | "slip.css"
  | "storefront.css"
  | "console.css"
  | "console.js"
  | "portal.css"
  | "portal.js",
  { path: string; type: string; body: string }
>;
