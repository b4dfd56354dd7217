import { t } from "../text.ts";

export const accessWords = {
  staff: t("Staff", "员工"),
  staffHint: t(
    "Agents work the inbox. Only owners change the policy, keys and staff.",
    "客服可以处理待办；只有店主可以修改政策、密钥和员工。",
  ),
  agentCap: t("See how much an agent may pay", "查看客服可支付的上限"),
  email: t("Email", "邮箱"),
  role: t("Role", "角色"),
  add: t("Add", "添加"),
  remove: t("Remove", "移除"),
  makeOwner: t("Make owner", "设为店主"),
  makeAgent: t("Make agent", "设为客服"),
  you: t("You", "我"),
  takeOver: t("Take over", "接管"),
  madeBy: (maker: string) => t(`Made by ${maker}.`, `由 ${maker} 创建。`),
  takenOverBy: (owner: string) => t(`Taken over by ${owner}.`, `已由 ${owner} 接管。`),
  makerGone: t("Its maker left without handing it over.", "创建人已不是店主，尚无人接管。"),
  limited: t("It cannot change staff or keys.", "不能用于修改员工或密钥。"),
  keys: t("API keys", "API 密钥"),
  keysHint: t(
    "Give a public chat bot a storefront key, never a staff one. A key ends when its maker stops being an owner, unless another owner takes it over.",
    "面向顾客的机器人请使用“店铺机器人”密钥，不要使用员工密钥。创建人不再是店主时，密钥随即失效，除非已由其他店主接管。",
  ),
  noKeys: t("There are no keys.", "还没有密钥。"),
  name: t("Name", "名称"),
  rights: t("Rights", "权限"),
  readOnly: t("Read only", "只读"),
  readWrite: t("Read and write", "读写"),
  create: t("Create key", "创建密钥"),
  shownOnce: t("Copy this key now. It will not be shown again.", "请立即复制该密钥，之后不会再显示。"),
  madeAlready: t(
    "That key was created already, and is not shown twice. If you did not copy it, revoke it and create another.",
    "该密钥已创建，不会再次显示。如未复制，请撤销后重新创建。",
  ),
  revoke: t("Revoke", "撤销"),
  goneAlready: t("That had been removed already.", "该项此前已被移除。"),
  connections: t("Connected assistants", "已连接的助手"),
  noConnections: t("No assistant has signed in.", "还没有助手登录。"),
};

/** By the role that someone is to have. */
export const staffChangeWords = {
  owner: {
    question: (email: string) => t(`Make ${email} an owner?`, `要把 ${email} 设为店主吗？`),
    effect: t(
      "Whoever reads mail at that address will be able to change the policy and its limits, make keys, and remove any of the staff, including you.",
      "使用该邮箱的人将可以修改政策和额度、创建密钥，以及移除任何员工，包括您本人。",
    ),
    button: accessWords.makeOwner,
    done: (email: string) => t(`${email} is an owner.`, `${email} 现在是店主。`),
  },
  agent: {
    question: (email: string) => t(`Make ${email} an agent?`, `要把 ${email} 设为客服吗？`),
    effect: t(
      "They will still work on claims and tickets, but can no longer change the policy, keys or staff.",
      "对方仍可处理售后单和工单，但不能再修改政策、密钥或员工。",
    ),
    button: accessWords.makeAgent,
    done: (email: string) => t(`${email} is an agent, and can sign in.`, `${email} 现在是客服，可以登录工作台。`),
  },
  none: {
    question: (email: string) => t(`Remove ${email}?`, `要移除 ${email} 吗？`),
    effect: t(
      "They are signed out at once, and their assistants are disconnected. What they have done stays on record.",
      "对方会立即退出登录，其助手也会断开连接；已有的操作记录会保留。",
    ),
    button: accessWords.remove,
    done: (email: string) => t(`${email} is off the staff list.`, `${email} 已不在员工名单中。`),
  },
  oneself: t(
    "This is your own account, and only another owner can undo it.",
    "这是您自己的账号，之后只有其他店主才能恢复。",
  ),
  listedAlready: t(
    "They are on the list already. Change their role there.",
    "该员工已在名单中，请直接在名单里修改角色。",
  ),
  keysEnd: (email: string) =>
    t(
      `These keys end with ${email}, and so do the customer tokens that they issued.`,
      `以下密钥及其签发的顾客令牌将随 ${email} 一同失效。`,
    ),
  tickToKeep: t("Take over any that must keep working.", "如需继续使用，请勾选“接管”。"),
  askAnother: t(
    "If any must keep working, ask another owner to take it over first.",
    "如需继续使用，请先让其他店主接管。",
  ),
  secretsKnown: t(
    "A key that is taken over keeps its secret, so replace it when you can. Until then it works as before, except that it cannot change staff or keys. If this person knows ADMIN_KEY, replace that now: it makes anyone an owner.",
    "接管不会更换密钥内容，请尽快换用新密钥；在此之前它照常可用，但不能修改员工或密钥。如果对方知道 ADMIN_KEY，请立即更换，因为凭它可以把任何人设为店主。",
  ),
};

export const credentialChangeWords = {
  revoke: {
    question: (name: string) => t(`Revoke the key “${name}”?`, `要撤销密钥“${name}”吗？`),
    effect: t(
      "Whatever uses this key stops working at once, and so do the customer tokens that it issued. It cannot be brought back.",
      "使用该密钥的程序会立即无法访问，它签发的顾客令牌也会失效。撤销后无法恢复。",
    ),
    button: accessWords.revoke,
    done: (name: string) => t(`The key “${name}” is revoked.`, `密钥“${name}”已撤销。`),
  },
  disconnect: {
    question: (name: string) => t(`Revoke the connection of “${name}”?`, `要撤销“${name}”的连接吗？`),
    effect: t(
      "It loses its access at once. Whoever connected it can sign in to connect it again.",
      "它会立即失去访问权限；连接它的人重新登录后可以再次连接。",
    ),
    button: accessWords.revoke,
    done: (name: string) => t(`“${name}” is disconnected.`, `“${name}”已断开。`),
  },
  takeOver: {
    question: (name: string) => t(`Take over the key “${name}”?`, `要接管密钥“${name}”吗？`),
    effect: t(
      "It will end when you stop being an owner. It keeps its secret, which its maker may still know, so it cannot change staff or keys.",
      "接管后，该密钥会在您不再是店主时失效。密钥内容不变，创建人可能仍知道它，因此不能用它修改员工或密钥。",
    ),
    button: accessWords.takeOver,
    done: (name: string) => t(`You have taken over “${name}”.`, `您已接管“${name}”。`),
  },
};

export const documentSwitchWords = {
  title: t("Apps' identity documents", "应用身份文档"),
  areOn: t(
    "Apps such as Claude and ChatGPT show who they are by a document on their own site. If connecting fails because it cannot be fetched, turn this off. Assistants that are connected stay connected.",
    "Claude、ChatGPT 等应用通过其网站上的文档表明身份。如因无法获取该文档而连接失败，可将其关闭，已连接的助手不受影响。",
  ),
  areOff: t(
    "They are off, so apps register instead, and the consent page cannot say who publishes an app.",
    "已关闭。应用改为直接注册，授权页无法显示应用的发布方。",
  ),
  turnOff: t("Turn off identity documents", "关闭身份文档"),
  turnOn: t("Turn on identity documents", "开启身份文档"),
  turnedOff: t(
    "They are off. Remove the shop from the app, and add it again.",
    "已关闭。请在应用中移除本店后重新添加。",
  ),
  turnedOn: t("Identity documents are on.", "身份文档已开启。"),
};
