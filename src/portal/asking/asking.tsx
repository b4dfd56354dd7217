import { Hono, type MiddlewareHandler } from "hono";
import * as z from "zod";
import { chosenWay, waysFor } from "../../desk/claims/ways.ts";
import { confirmWish, madeSince, type Wish } from "../../desk/claims/wishes.ts";
import { openOwnOrder } from "../../desk/orders/own-orders.ts";
import { label } from "../../domain/input/fields.ts";
import { readInput } from "../../domain/input/read-input.ts";
import { can } from "../../domain/people/permissions.ts";
import { Refusal } from "../../domain/refusal.ts";
import { why } from "../../locales/refusals.ts";
import { readAddress } from "../../ui/address-fields.tsx";
import { formOf, httpStatus, limitForm, type Web, type WebContext } from "../../web/app.tsx";
import { claimPath, withQuery } from "../paths.ts";
import { asShopper, signInPath } from "../session.ts";
import { showAddress } from "./address.tsx";
import { showChoices } from "./choices.tsx";
import { MOST_NOTE, showConfirm } from "./confirm.tsx";
import { showItems } from "./items.tsx";
import { forget, recall, remember } from "./memory.ts";
import { showMade } from "./steps.tsx";
import {
  fieldsOf,
  lacksItems,
  lacksReason,
  lacksWay,
  readWish,
  type Step,
  stepPath,
  wishPath,
} from "./wish-address.ts";

/** The steps from an order to a claim. Only the last is a post, and nothing is stored before it. */

function wishAt(c: WebContext, step: Step): Wish {
  const wish = readWish(new URL(c.req.url).searchParams);
  if ((wish.purpose === "address") !== (step === "address")) throw new Refusal(why.noSuchPage());
  return wish;
}

async function open(c: WebContext, step: Step) {
  const asked = wishAt(c, step);
  const own = await openOwnOrder(c.var.desk, c.var.caller, asked.order);
  const wish = { ...asked, after: own.claims.find(({ id }) => id === asked.after)?.id };
  return { wish, own, made: madeSince(own.claims, wish) };
}

/** Where she must go first, if she has left something out. */
function stepMissed(wish: Wish, step: Step): string | undefined {
  if (lacksItems(wish) || lacksReason(wish)) return wishPath("items", wish, "incomplete");
  return step === "confirm" && lacksWay(wish) ? wishPath("choices", wish, "incomplete") : undefined;
}

/** What she picked further on, before she came back. */
function withEarlierPicks(c: WebContext, wish: Wish): Wish {
  const picks = recall(c, "picks", wish);
  if (!picks.has("order")) return wish;
  const earlier = readWish(picks);
  if (wish.items.length === 0 && !wish.reason) return earlier;
  const variants = new Map(earlier.items.map(({ item_id, new_sku }) => [item_id, new_sku]));
  return { ...wish, items: wish.items.map((it) => ({ ...it, new_sku: variants.get(it.item_id) ?? it.new_sku })) };
}

/** It comes before the session is looked at, since that may have ended while she typed. */
const keepTyped =
  (step: Step): MiddlewareHandler<Web> =>
  async (c, next) => {
    const { seal: _, ...typed } = await formOf(c);
    const fields = Object.entries(typed).map(([name, value = ""]): [string, string] => [name, value]);
    remember(c, "typed", wishAt(c, step), fields);
    await next();
  };

/** If the desk says no, the same step is drawn again, and shows how things stand now. */
async function send(c: WebContext, step: Step, wish: Wish, confirmed: Parameters<typeof confirmWish>[3]) {
  try {
    const id = await confirmWish(c.var.desk, c.var.caller, wish, confirmed);
    forget(c, "typed");
    return c.redirect(withQuery(claimPath(id), { made: "1" }), 303);
  } catch (error) {
    const drawnAgain =
      error instanceof Refusal &&
      (step === "confirm" ? [409, 422].includes(httpStatus(error)) : error.code === "stale");
    if (!drawnAgain) throw error;
    return c.redirect(wishPath(step, wish, "moved"), 303);
  }
}

const noteForm = z.object({ note: label(MOST_NOTE).optional(), seal: z.string().optional() });

export const asking = new Hono<Web>()
  .get(stepPath("items"), asShopper, async (c) => {
    const { wish, own } = await open(c, "items");
    const isSubmitted = c.req.query("from") || c.req.query("incomplete");
    return showItems(c, own, isSubmitted ? wish : withEarlierPicks(c, wish));
  })
  .get(stepPath("choices"), asShopper, async (c) => {
    const { wish: asked, own, made } = await open(c, "choices");
    const missed = stepMissed(asked, "choices");
    if (missed) return c.redirect(missed, 303);
    if (made) return showMade(c, own, asked, made);
    const wish = withEarlierPicks(c, asked);
    remember(c, "picks", wish, fieldsOf(wish));
    return showChoices(c, own, wish, await waysFor(c.var.desk, c.var.caller, own, wish));
  })
  .get(stepPath("confirm"), asShopper, async (c) => {
    const { wish, own, made } = await open(c, "confirm");
    const missed = stepMissed(wish, "confirm");
    if (missed) return c.redirect(missed, 303);
    if (made) return showMade(c, own, wish, made);
    remember(c, "picks", wish, fieldsOf(wish));
    const chosen = await chosenWay(c.var.desk, c.var.caller, own, wish);
    return showConfirm(c, own, chosen, recall(c, "typed", wish).get("note") ?? "");
  })
  .post(stepPath("confirm"), limitForm, keepTyped("confirm"), asShopper, async (c) => {
    const wish = wishAt(c, "confirm");
    const missed = stepMissed(wish, "confirm");
    if (missed) return c.redirect(missed, 303);
    const { note, seal } = readInput(noteForm, await formOf(c));
    return send(c, "confirm", wish, { note, seal });
  })
  .get(stepPath("address"), asShopper, async (c) => {
    const { wish, own, made } = await open(c, "address");
    if (!can(c.var.caller, "change_address")) return c.redirect(signInPath(wishPath("address", wish)), 303);
    if (made) return showMade(c, own, wish, made);
    const typed = recall(c, "typed", wish);
    return showAddress(c, own, wish, typed.has("line1") ? Object.fromEntries(typed) : own.address);
  })
  .post(stepPath("address"), limitForm, keepTyped("address"), asShopper, async (c) => {
    const wish = wishAt(c, "address");
    const { address } = readAddress(await formOf(c));
    return address ? send(c, "address", wish, { address }) : c.redirect(wishPath("address", wish, "incomplete"), 303);
  });
