import { fileWords as words } from "../../../locales/console/import.ts";
import type { Job, State } from "./job.ts";
import { Choice, optionsOf } from "./parts.tsx";
import { say } from "./say.ts";

const sizeOf = ({ size }: File) => (size < 1e6 ? `${Math.ceil(size / 1e3)} KB` : `${(size / 1e6).toFixed(1)} MB`);

export function Files({ state: { files, encoding }, job }: { state: State; job: Job }) {
  function chosen(event: Event): void {
    const input = event.target as HTMLInputElement;
    job.add([...(input.files ?? [])]);
    // So that the same file can be chosen again, once it is mended.
    input.value = "";
  }
  return (
    <section class={files.length ? "card has-files" : "card"} aria-label={say(words.title)}>
      <label class="import-drop">
        <strong>{say(files.length ? words.dropMore : words.drop)}</strong>
        <span class={files.length ? "button quiet" : "button"}>{say(words.choose)}</span>
        <input type="file" class="unseen" multiple onChange={chosen} />
        {files.length === 0 && <span class="soft">{say(words.kinds)}</span>}
      </label>
      {files.length > 0 && (
        <ul class="list">
          {files.map((file) => (
            <li class="row" key={file.name}>
              <strong>{file.name}</strong>
              <span class="soft">{sizeOf(file)}</span>
              <button
                type="button"
                class="link end"
                aria-label={say(words.removeFile(file.name))}
                onClick={() => job.remove(file)}
              >
                {say(words.remove)}
              </button>
            </li>
          ))}
        </ul>
      )}
      {files.some(({ name }) => !/\.xlsx$/i.test(name)) && (
        <Choice
          id="encoding"
          label={say(words.encoding)}
          hint={say(words.encodingHint)}
          value={encoding}
          onPick={job.setEncoding}
        >
          {optionsOf(words.encodings.map(([value, name]) => [value, say(name)]))}
        </Choice>
      )}
    </section>
  );
}

/** A file may be dropped anywhere on the page: the browser would otherwise leave to show it. */
export function takeDrops(root: HTMLElement, job: Job): void {
  const onFiles = (type: "dragover" | "dragleave" | "drop", act?: (files: File[]) => void) =>
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      root.classList.toggle("dropping", type === "dragover");
      act?.([...event.dataTransfer.files]);
    });
  onFiles("dragover");
  onFiles("dragleave");
  onFiles("drop", job.add);
}
