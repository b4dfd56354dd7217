import { type Credential, ROOT } from "../../desk/access/credentials.ts";
import { hasChangedHands } from "../../desk/access/staff.ts";
import { contactOf, mask } from "../../domain/people/contact.ts";
import { accessWords as words } from "../../locales/console/access.ts";
import { ROLE } from "../../locales/console/names.ts";
import { sentences, type Text } from "../../locales/text.ts";
import { PostButton } from "../parts.tsx";
import { useView, type View } from "../view.ts";

export const ACCESS = "/console/access";

/** Who made a key, and who answers for it now. */
function originOf(key: Credential): Text {
  const { role, maker = ROOT.name, keeper } = key;
  const moved = hasChangedHands(key);
  return sentences(
    words.madeBy(maker),
    moved && (keeper ? words.takenOverBy(keeper) : words.makerGone),
    moved && role === "admin" && words.limited,
  );
}

/** A key or a connection, with all that tells it from another of the same name. */
export function Described({ of }: { of: Credential }) {
  const { say, time } = useView();
  const { kind, name, role, scopes, person, shopper, created_at } = of;
  const facts = [
    person ?? (shopper && mask(contactOf(shopper) ?? "")),
    say(scopes.includes("write") ? words.readWrite : words.readOnly),
    time(created_at),
  ];
  return (
    <div class="holder">
      <div class="row">
        <strong>{name}</strong>
        <span class="tag">{say(ROLE[role])}</span>
      </div>
      <p class="soft">{facts.filter(Boolean).join(" · ")}</p>
      {kind === "key" && <p class="soft">{say(originOf(of))}</p>}
    </div>
  );
}

export const mayRevoke = ({ can, member }: View, { person }: Credential): boolean =>
  can("manage_access") || person === member.email;

export function Credentials({ list, none }: { list: Credential[]; none: Text }) {
  const view = useView();
  if (list.length === 0) return <p class="soft">{view.say(none)}</p>;
  return (
    <ul class="list access">
      {list.map((credential) => {
        const { id, maker, keeper } = credential;
        return (
          <li>
            <Described of={credential} />
            {mayRevoke(view, credential) && (
              <div class="row">
                {(maker || keeper) && keeper !== view.member.email && (
                  <PostButton to={`${ACCESS}/take-over`} values={{ id }} label={words.takeOver} />
                )}
                <PostButton to={`${ACCESS}/revoke`} values={{ id }} label={words.revoke} />
              </div>
            )}
          </li>
        );
      })}
    </ul>
  );
}
