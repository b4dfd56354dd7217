/** How many waiting jobs a provider is given in a second, on each of its routes. */

const PACES: Partial<Record<string, number>> = {
  // 25 requests a second to any one endpoint.
  stripe: 25,
  // Its pages give 2 or 5 requests a second for a team.
  resend: 2,
  // 5 a second is the only figure that it gives, and that is for lists.
  easypost: 5,
  // A standard plan restores 100 points a second. A mutation costs 10, and a job also reads its order.
  shopify: 2,
  // It has no limit of its own, but a job is several requests to what may be a small host.
  woocommerce: 2,
};

/** WeChat Pay allows 150 refunds a second, and Aliyun 5,000 messages. The others name no rate. */
const USUAL = 100;

export const paceOf = (provider: string): number => PACES[provider] ?? USUAL;
