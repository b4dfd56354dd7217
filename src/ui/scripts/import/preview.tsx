import { previewWords as words } from "../../../locales/console/import.ts";
import { questionWords } from "../../../locales/import/questions.ts";
import type { Job } from "./job.ts";
import type { Example, Preview } from "./messages.ts";
import { Choice, Figures, Notes, optionsOf, Problems, Step, submitted } from "./parts.tsx";
import { say } from "./say.ts";

type Props = { preview: Preview; job: Job };

const Tables = ({ preview: { tables }, job }: Props) => (
  <>
    {tables.map(({ said, map }) => (
      <p class="soft">
        {said}{" "}
        {map !== undefined && (
          <button type="button" class="link" onClick={() => job.changeColumns(map)}>
            {say(words.changeColumns)}
          </button>
        )}
      </p>
    ))}
  </>
);

export const Questions = ({ preview, job, isConfirmed }: Props & { isConfirmed: boolean }) => (
  <Step title={questionWords.title}>
    <p class="soft">{say(questionWords.hint)}</p>
    <form onSubmit={submitted(job.confirm)}>
      <div class="fields">
        {preview.questions.map(({ id, label, hint, options, value }, at) => (
          <Choice
            id={`question-${at}`}
            label={label}
            hint={hint}
            value={value}
            required
            onPick={(picked) => job.answer(id, picked)}
          >
            {optionsOf([["", say(questionWords.choose)], ...options])}
          </Choice>
        ))}
      </div>
      {!isConfirmed && <Tables preview={preview} job={job} />}
      {!isConfirmed && <button type="submit">{say(questionWords.confirm)}</button>}
    </form>
  </Step>
);

const Examples = ({ examples, zone }: { examples: Example[]; zone: string }) => (
  <>
    <h3>{say(words.examples)}</h3>
    <p class="soft">{say(words.examplesHint(zone))}</p>
    <ul class="list import-examples">
      {examples.map(({ id, placed, status, buyer, goods, total }) => (
        <li>
          <div class="row">
            <strong>{id}</strong>
            <span class="tag">{status}</span>
            <span class="money end">{total}</span>
          </div>
          {buyer && <p>{buyer}</p>}
          <p class="soft">{`${placed} · ${goods}`}</p>
        </li>
      ))}
    </ul>
  </>
);

export function Previewed({ preview, job, zone }: Props & { zone: string }) {
  const { orders, total, paid, refunded, dates, examples } = preview;
  return (
    <>
      <Step title={words.title}>
        <p>{say(orders ? words.hint : words.nothing)}</p>
        {orders > 0 && (
          <Figures
            figures={[
              [words.orders, [orders]],
              [words.total, total],
              [words.paid, paid],
              [words.refunded, refunded],
            ]}
          />
        )}
        {dates && <p class="soft">{dates}</p>}
        <Tables preview={preview} job={job} />
        <Notes report={preview} />
        {orders > 0 && <Examples examples={examples} zone={zone} />}
        {orders > 0 && (
          <div class="row import-go">
            <button type="button" onClick={job.save}>
              {say(words.save(orders))}
            </button>
            <p class="soft">{say(words.saveHint)}</p>
          </div>
        )}
      </Step>
      <Problems report={preview} />
    </>
  );
}
