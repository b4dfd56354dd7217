import type { Column, ImportMemory } from "../../../importers/memory.ts";
import type { Counts } from "../../../importers/upload.ts";
import { fileWords } from "../../../locales/console/import.ts";
import type { FromWorker, Preview, Progress, Report, Shop, ToWorker, UnknownColumn } from "./messages.ts";
import { openSaving, type Saving } from "./saving.ts";
import { locale, say } from "./say.ts";

/** What the server tells the page. `worker` is the address of its script. */
export type Settings = { worker: string; memory: ImportMemory; shop: Shop };

export type Stage =
  | { name: "empty" }
  | { name: "reading"; progress: Progress }
  | { name: "unreadable"; cause: string; columns?: UnknownColumn[] }
  | { name: "read"; preview: Preview; isConfirmed: boolean }
  | { name: "saving"; saving: Saving }
  | { name: "done"; report: Report & Counts }
  | { name: "crashed" };

export type State = { files: File[]; encoding: string; stage: Stage };
export type Job = ReturnType<typeof openJob>;

export const EMPTY: State = { files: [], encoding: "", stage: { name: "empty" } };

/** As many as `importMemory` takes. */
const KEPT = { maps: 10, answers: 100 };

/** One import, from the first file to the last order. */
export function openJob(settings: Settings, show: (state: State) => void) {
  let state = EMPTY;
  let { maps, answers } = settings.memory;
  let earlier: Column[] = [];
  /** The questions that she has answered for these very files. What is remembered is only suggested. */
  const confirmed = new Set<string>();
  let worker: Worker | undefined;
  let calls: ReturnType<typeof openSaving> | undefined;

  const tell = (message: ToWorker) => worker?.postMessage(message);

  function enter(stage: Stage): void {
    state = { ...state, stage };
    show(state);
  }

  async function hear(message: FromWorker): Promise<void> {
    switch (message.type) {
      case "progress":
        return enter({ name: "reading", progress: message.progress });
      case "unreadable":
        return enter({ name: "unreadable", cause: message.cause, columns: message.columns });
      case "preview": {
        const { preview } = message;
        return enter({ name: "read", preview, isConfirmed: preview.questions.every(({ id }) => confirmed.has(id)) });
      }
      case "batch":
        return calls && tell({ type: "saved", saved: await calls.send(message.orders) });
      case "done":
        worker?.terminate();
        await calls?.finish(message.report);
        return enter({ name: "done", report: message.report });
    }
  }

  /** Each reading has a worker of its own, which ends the one before at once and frees its memory. */
  function read(change: Partial<State> = {}): void {
    state = { ...state, ...change };
    worker?.terminate();
    const { files, encoding } = state;
    if (files.length === 0) {
      enter({ name: "empty" });
      return;
    }
    worker = new Worker(settings.worker, { type: "module" });
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = () => enter({ name: "crashed" });
    tell({ type: "read", request: { files, encoding, maps, answers, earlier, locale, shop: settings.shop } });
    enter({ name: "reading", progress: { label: say(fileWords.reading), done: 0 } });
  }

  function readAfresh(change?: Partial<State>): void {
    confirmed.clear();
    read(change);
  }

  return {
    /** A file replaces any with its name, which is how a mended one comes back. */
    add(added: File[]): void {
      if (state.stage.name === "saving" || added.length === 0) return;
      const { files, encoding } = state.stage.name === "done" ? EMPTY : state;
      readAfresh({
        encoding,
        files: [...files.filter((old) => !added.some(({ name }) => name === old.name)), ...added],
      });
    },
    remove: (file: File) => readAfresh({ files: state.files.filter((it) => it !== file) }),
    setEncoding: (encoding: string) => read({ encoding }),
    pickColumns(columns: Column[]): void {
      maps = [columns, ...maps].slice(0, KEPT.maps);
      readAfresh();
    },
    changeColumns(map: number): void {
      earlier = maps[map] ?? [];
      maps = maps.toSpliced(map, 1);
      readAfresh();
    },
    answer(id: string, value: string): void {
      if (state.stage.name !== "read") return;
      const { preview } = state.stage;
      const questions = preview.questions.map((it) => (it.id === id ? { ...it, value } : it));
      enter({ name: "read", preview: { ...preview, questions }, isConfirmed: false });
    },
    confirm(): void {
      if (state.stage.name !== "read") return;
      const { questions } = state.stage.preview;
      for (const { id } of questions) confirmed.add(id);
      const others = answers.filter((old) => !questions.some(({ id }) => id === old.id));
      answers = [...questions.map(({ id, value }) => ({ id, value })), ...others].slice(0, KEPT.answers);
      if (questions.every(({ value, used }) => value === used)) enter({ ...state.stage, isConfirmed: true });
      else read();
    },
    async save(): Promise<void> {
      if (state.stage.name !== "read") return;
      calls = openSaving(state.stage.preview.orders, (saving) => enter({ name: "saving", saving }));
      await calls.start({ maps, answers });
      tell({ type: "save" });
    },
    pause: () => calls?.pause(),
    resume: () => calls?.resume(),
    isSaving: () => state.stage.name === "saving",
  };
}
