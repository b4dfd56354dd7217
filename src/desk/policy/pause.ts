import type { Caller } from "../../domain/people/caller.ts";
import { readSetting, saveSetting } from "../../store/settings.ts";
import { recheckRestores } from "../../store/tickets/rechecks.ts";
import { audited } from "../audit-trail.ts";
import type { Desk } from "../desk.ts";

export const isPaused = async (desk: Desk): Promise<boolean> => !!(await readSetting(desk.db, "paused"));

export const setPaused = (desk: Desk, caller: Caller, paused: boolean) =>
  audited(
    desk,
    caller,
    { subject: "pause", type: paused ? "refunds.pause" : "refunds.resume", data: {} },
    saveSetting("paused", paused),
    recheckRestores(),
  );
