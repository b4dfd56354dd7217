import type { Counts } from "../../../importers/upload.ts";
import { fileWords, previewWords, savingWords as words } from "../../../locales/console/import.ts";
import type { Job } from "./job.ts";
import type { Progress, Report } from "./messages.ts";
import { Figures, Notes, Problems, Step } from "./parts.tsx";
import type { Saving } from "./saving.ts";
import { say } from "./say.ts";

export const Reading = ({ progress: { label, done, count } }: { progress: Progress }) => (
  <div class="card">
    <p role="status">{label}</p>
    {count ? <progress key="known" aria-label={label} value={done} max={count} /> : <progress aria-label={label} />}
    <p class="soft">{say(fileWords.readingHint)}</p>
  </div>
);

export const Sending = ({ saving: { done, count, hold, isPausing }, job }: { saving: Saving; job: Job }) => (
  <Step title={words.title}>
    <progress aria-label={say(words.title)} value={done} max={count} />
    <p class="sum">{say(words.progress(done, count))}</p>
    <p role="status" class={hold ? "notice" : "soft"}>
      {hold?.why ?? say(words.keepOpen)}
    </p>
    <div class="actions">
      {hold?.isSignedOut && (
        <a class="button" href="/console/sign-in" target="_blank" rel="noopener">
          {say(words.signIn)}
        </a>
      )}
      <button
        type="button"
        class="quiet"
        aria-disabled={!hold && isPausing ? "true" : undefined}
        onClick={hold ? job.resume : job.pause}
      >
        {say(hold ? words.resume : words.pause)}
      </button>
    </div>
  </Step>
);

export const Done = ({ report }: { report: Report & Counts }) => (
  <>
    <Step title={words.done(report.orders)}>
      <Figures
        figures={[
          [words.created, [report.created]],
          [words.updated, [report.updated]],
          [words.unchanged, [report.unchanged]],
          [previewWords.total, report.orders ? report.total : [0]],
        ]}
      />
      <Notes report={report} />
      <div class="actions">
        <a class="button" href="/console/orders">
          {say(words.seeOrders)}
        </a>
        <a class="button quiet" href="/console/import">
          {say(words.again)}
        </a>
      </div>
    </Step>
    <Problems report={report} />
  </>
);
