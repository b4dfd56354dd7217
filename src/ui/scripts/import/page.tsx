// The import page. Its Web Worker does all that takes time, so that no file can freeze it.
import { render, useState } from "hono/jsx/dom";
import { fileWords } from "../../../locales/console/import.ts";
import type { Text } from "../../../locales/text.ts";
import { Columns } from "./columns.tsx";
import { Files, takeDrops } from "./files.tsx";
import { EMPTY, type Job, openJob, type Settings, type Stage } from "./job.ts";
import { Step } from "./parts.tsx";
import { Previewed, Questions } from "./preview.tsx";
import { Done, Reading, Sending } from "./progress.tsx";
import { say } from "./say.ts";

const root = document.getElementById("import") as HTMLElement;
const settings: Settings = JSON.parse(root.dataset.settings ?? "");

const Failed = ({ title, cause }: { title: Text; cause: string }) => (
  <Step title={title}>
    <p class="notice bad" role="alert">
      {cause}
    </p>
  </Step>
);

function Current({ stage, job }: { stage: Stage; job: Job }) {
  switch (stage.name) {
    case "empty":
      return null;
    case "reading":
      return <Reading progress={stage.progress} />;
    case "unreadable":
      if (stage.columns) return <Columns cause={stage.cause} columns={stage.columns} onPicked={job.pickColumns} />;
      return <Failed title={fileWords.cannotRead} cause={stage.cause} />;
    case "read":
      return (
        <>
          {stage.preview.questions.length > 0 && (
            <Questions preview={stage.preview} job={job} isConfirmed={stage.isConfirmed} />
          )}
          {stage.isConfirmed && <Previewed preview={stage.preview} job={job} zone={settings.shop.time_zone} />}
        </>
      );
    case "saving":
      return <Sending saving={stage.saving} job={job} />;
    case "done":
      return <Done report={stage.report} />;
    case "crashed":
      return <Failed title={fileWords.stopped} cause={say(fileWords.crashed)} />;
  }
}

function Page() {
  const [state, setState] = useState(EMPTY);
  const [job] = useState(() => {
    const opened = openJob(settings, setState);
    takeDrops(root, opened);
    addEventListener("beforeunload", (event) => opened.isSaving() && event.preventDefault());
    return opened;
  });
  const { name } = state.stage;
  return (
    <div data-stage={name}>
      {name !== "saving" && name !== "done" && <Files state={state} job={job} />}
      <Current key={name} stage={state.stage} job={job} />
    </div>
  );
}

render(<Page />, root);
