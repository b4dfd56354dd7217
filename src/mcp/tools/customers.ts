import * as z from "zod";
import { type CodeRequest, checkCode, sendCode } from "../../desk/access/codes.ts";
import { issueCustomerToken } from "../../desk/access/credentials.ts";
import { say } from "../../desk/desk.ts";
import { productsView, queryProducts } from "../../desk/orders/products.ts";
import { cursorField } from "../../desk/paging.ts";
import { changeAddress, customerView, customerWithStatement, queryCustomer } from "../../desk/people/customers.ts";
import { readContact } from "../../desk/people/shoppers.ts";
import { idField, newAddress, text } from "../../domain/input/fields.ts";
import { mask, shopperAt } from "../../domain/people/contact.ts";
import { notes } from "../../locales/messages.ts";
import { tool } from "../tool.ts";

const customer_id = idField.optional().describe("A shopper may leave it out");

export const customerTools = [
  tool({
    name: "query_product",
    description: "Read a product's variants, options, prices and availability, or search by name or sku.",
    access: "public",
    effect: "reads",
    input: z.object({ product_id: idField.optional(), query: text(200).optional(), cursor: cursorField }),
    output: productsView,
    run: (desk, _, query) => queryProducts(desk, query),
  }),
  tool({
    name: "query_customer",
    description: "Read a customer's default address, payment methods, and store credit with its statement.",
    access: "shopper",
    effect: "reads",
    input: z.object({ customer_id, cursor: cursorField }),
    output: customerWithStatement,
    run: (desk, caller, { customer_id, cursor }) => queryCustomer(desk, caller, customer_id, cursor),
  }),
  tool({
    name: "update_customer",
    description:
      "Replace a customer's default address. For an order's, use change_order. Email and phone cannot be changed here.",
    access: "shopper",
    effect: "replaces",
    input: z.object({ customer_id, address: newAddress }),
    output: customerView.extend({ message: z.string() }),
    run: (desk, caller, { customer_id, address }) => changeAddress(desk, caller, customer_id, address),
  }),
  tool({
    name: "verify_customer",
    description:
      "Prove who a shopper is. Call it with their email or phone to send them a code, then with that code for a customer_token, which other tools need. It lasts 30 minutes.",
    access: "bot",
    effect: "verifies",
    input: z.object({ contact: text(254), code: text(20).optional() }),
    output: z.object({
      status: z.enum(["code_sent", "verified"]),
      to: z.string().describe("Masked"),
      customer_token: z.string().optional(),
      expires_at: z.string().optional(),
      message: z.string(),
    }),
    async run(desk, caller, { contact: written, code }) {
      const contact = readContact(desk, written);
      const request: CodeRequest = { purpose: "chat", contact, from: ["codesPerKey", caller.id] };
      const to = mask(contact);
      if (!code) {
        const { heldUp } = await sendCode(desk, request);
        return { status: "code_sent" as const, to, message: say(desk, heldUp ? notes.codeHeldUp : notes.codeSent) };
      }
      await checkCode(desk, request, code);
      const { token, expires_at } = await issueCustomerToken(desk, caller, shopperAt(contact));
      return { status: "verified" as const, to, customer_token: token, expires_at, message: say(desk, notes.verified) };
    },
  }),
];
