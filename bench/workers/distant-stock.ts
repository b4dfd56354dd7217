import "./delay.ts";

export * from "./stock.ts";
export { default } from "./stock.ts";
