import type { Caller } from "../../domain/people/caller.ts";
import { readSetting, saveSetting } from "../../store/settings.ts";
import { audited } from "../audit-trail.ts";
import type { Desk } from "../desk.ts";

/** Whether a host may sign in by its metadata document. If not, it registers. Connections that exist are untouched. */

export const takesDocuments = async ({ db }: Pick<Desk, "db">): Promise<boolean> =>
  (await readSetting(db, "client_documents")) ?? true;

export const setTakesDocuments = (desk: Desk, caller: Caller, on: boolean) =>
  audited(
    desk,
    caller,
    { subject: "client-documents", type: on ? "client_documents.on" : "client_documents.off", data: {} },
    saveSetting("client_documents", on),
  );
