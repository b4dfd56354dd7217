import { SHORTCUTS, shortcutWords as words } from "../../locales/console/queue.ts";
import { useView } from "../view.ts";

/** The list of keys. They need the page's script, which also shows the button. */
export function Shortcuts({ of }: { of: "claims" | "tickets" }) {
  const { say } = useView();
  const keys = Object.entries({ ...SHORTCUTS.moving, ...SHORTCUTS[of], ...SHORTCUTS.anywhere });
  return (
    <>
      <button type="button" class="link shortcuts-button" popovertarget="shortcuts" data-key="?" data-press hidden>
        {say(words.title)}
      </button>
      <div id="shortcuts" class="shortcuts" popover="auto" role="dialog" aria-labelledby="shortcuts-title">
        <h2 id="shortcuts-title">{say(words.title)}</h2>
        <dl>
          {keys.map(([key, does]) => (
            <>
              <dt>
                {key.split(" ").map((part) => (
                  <kbd>{part}</kbd>
                ))}
              </dt>
              <dd>{say(does)}</dd>
            </>
          ))}
        </dl>
        <div class="row">
          <label>
            <input type="checkbox" id="use-shortcuts" /> {say(words.use)}
          </label>
          <button type="button" class="quiet end" popovertarget="shortcuts" popovertargetaction="hide">
            {say(words.close)}
          </button>
        </div>
      </div>
    </>
  );
}
