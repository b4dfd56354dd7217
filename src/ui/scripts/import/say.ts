import type { Locale, Text } from "../../../locales/text.ts";

export const locale = document.documentElement.lang as Locale;

export const say = (text: Text): string => text[locale];
