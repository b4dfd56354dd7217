import { type Backlog, COUNT_CAP } from "../desk/inbox.ts";
import { NAV, frameWords as words } from "../locales/console/frame.ts";
import { ROLE } from "../locales/console/names.ts";
import { Avatar, Icon } from "./icons.tsx";
import { PostButton } from "./parts.tsx";
import { useView } from "./view.ts";

export type Section = keyof typeof NAV;

const DAILY: Section[] = ["inbox", "tickets", "orders", "overview"];
const SHOP: Section[] = ["policy", "rules", "knowledge", "replies"];

export const countShown = (count: number): string => (count < COUNT_CAP ? String(count) : `${COUNT_CAP - 1}+`);

type MenuProps = { section?: Section; backlog: Backlog; sandbox: boolean; query?: string };

function Search({ query }: { query?: string }) {
  const { say } = useView();
  return (
    <search class="find">
      <form action="/console/search">
        <Icon name="search" />
        <input
          type="search"
          id="find"
          name="q"
          value={query}
          aria-label={say(words.findAnything)}
          placeholder={say(words.find)}
          autocomplete="off"
          required
        />
      </form>
    </search>
  );
}

function Me() {
  const { say, member, locale } = useView();
  return (
    <div class="me">
      <Avatar name={member.email} />
      <p>
        <strong>{member.email}</strong> {say(ROLE[member.role])}
      </p>
      <div>
        <PostButton
          to="/console/language"
          values={{ locale: locale === "en" ? "zh-CN" : "en" }}
          label={words.otherLanguage}
        />
        <PostButton to="/console/sign-out" label={words.signOut} />
      </div>
    </div>
  );
}

/** A column on a laptop. On a phone the day's work is a row of tabs, and the rest opens from the last of them. */
export function Menu({ section, backlog, sandbox, query }: MenuProps) {
  const { say, policy } = useView();
  const counts: Partial<Record<Section, number>> = {
    inbox: backlog.decision + backlog.shipment,
    tickets: backlog.tickets,
  };
  const link = (name: Section) => {
    const count = counts[name] ?? 0;
    return (
      <a href={name === "inbox" ? "/console" : `/console/${name}`} aria-current={name === section ? "page" : undefined}>
        <Icon name={name} />
        {say(NAV[name])}
        {count > 0 && <span class="count">{countShown(count)}</span>}
      </a>
    );
  };
  const sections = (Object.keys(NAV) as Section[]).filter((name) => name !== "mailbox" || sandbox);
  return (
    <header class="side">
      <a class="skip" href="#work">
        {say(words.skip)}
      </a>
      <p class="brand">
        <Avatar name={policy.shop_name} />
        <span>{policy.shop_name}</span>
      </p>
      <Search query={query} />
      <nav aria-label={say(words.sections)}>
        {sections.filter((name) => DAILY.includes(name)).map(link)}
        <button type="button" popovertarget="menu">
          <Icon name="menu" />
          {say(words.menu)}
        </button>
        <div id="menu" popover="auto">
          <p class="menu-group">{say(words.shopGroup)}</p>
          {sections.filter((name) => SHOP.includes(name)).map(link)}
          <p class="menu-group">{say(words.settingsGroup)}</p>
          {sections.filter((name) => ![...DAILY, ...SHOP].includes(name)).map(link)}
          <Me />
        </div>
      </nav>
    </header>
  );
}
