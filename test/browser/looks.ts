import { join } from "node:path";
import axe from "axe-core";

export const PHONE = { width: 390, height: 800 };

const formsWithoutDrafts = () =>
  [...document.querySelectorAll(".work form[method=post]:not([data-draft])")]
    .filter((form) => form.querySelector("textarea, input:is(:not([type]), [type=text], [type=email], [type=tel])"))
    .map((form) => form.getAttribute("action"));

/** With SCREENSHOTS set to a folder, it saves a picture of each look. */
async function faultsIn(looks, page, locale, name) {
  const faults = [];
  if ((await page.getAttribute("html", "lang")) !== locale) faults.push(`${name}: not in ${locale}`);
  const unkept = await page.evaluate(formsWithoutDrafts);
  faults.push(...unkept.map((action) => `${name}: the form for ${action} keeps no draft`));
  const size = page.viewportSize();
  await page.evaluate(axe.source);
  for (const { width, colorScheme } of looks) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
    faults.push(...violations.map(({ id, nodes }) => `${name} at ${width}: ${id} ${nodes[0].html}`));
    if (await page.evaluate("document.documentElement.scrollWidth > innerWidth"))
      faults.push(`${name} at ${width}: scrolls sideways`);
    if (process.env.SCREENSHOTS)
      await page.screenshot({
        path: join(process.env.SCREENSHOTS, `${locale}-${width}-${colorScheme}-${name}.png`),
        fullPage: true,
      });
  }
  await page.setViewportSize(size);
  return faults;
}

/** Whatever is wrong with the page on a laptop or a phone, however slight. */
export const faultsOf = (page, locale, name) =>
  faultsIn(
    [
      { width: 1280, colorScheme: "light" },
      { width: PHONE.width, colorScheme: "dark" },
    ],
    page,
    locale,
    name,
  );

/** Whatever is wrong with a shopper's page on a phone. */
export const shoppersFaults = (page, locale, name) =>
  faultsIn(
    ["dark", "light"].map((colorScheme) => ({ width: PHONE.width, colorScheme })),
    page,
    locale,
    name,
  );
