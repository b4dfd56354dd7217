// A form's fields, each read and written as one string.

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

export type Field = {
  controls: Control[];
  label: string;
  /** Typed, and not picked. */
  isText: boolean;
  /** What the server drew. */
  drawn: string;
  read(): string;
  write(value: string): void;
};

const NEVER_KEPT = ["hidden", "password", "file", "submit", "button"];

const isControl = (element: Element): element is Control => element.matches("input, textarea, select");

function single(control: Control): Field {
  const isSelect = control instanceof HTMLSelectElement;
  const options = isSelect ? [...control.options] : [];
  return {
    controls: [control],
    label: control.labels?.[0]?.textContent ?? control.ariaLabel ?? "",
    isText: !isSelect,
    drawn: isSelect ? ((options.find((it) => it.defaultSelected) ?? options[0])?.value ?? "") : control.defaultValue,
    read: () => control.value,
    write(value) {
      if (!isSelect || options.some((it) => it.value === value)) control.value = value;
    },
  };
}

function group(boxes: HTMLInputElement[]): Field {
  const valuesOf = (chosen: HTMLInputElement[]) => chosen.map(({ value }) => value).join("\n");
  return {
    controls: boxes,
    label: boxes[0]?.closest("fieldset")?.querySelector("legend")?.textContent ?? "",
    isText: false,
    drawn: valuesOf(boxes.filter((box) => box.defaultChecked)),
    read: () => valuesOf(boxes.filter((box) => box.checked)),
    write(value) {
      for (const box of boxes) box.checked = value.split("\n").includes(box.value);
    },
  };
}

export function fieldsOf(form: HTMLFormElement): Map<string, Field> {
  const controls = [...form.elements].filter(isControl).filter(({ name, type }) => name && !NEVER_KEPT.includes(type));
  const fields = new Map<string, Field>();
  for (const name of new Set(controls.map((it) => it.name))) {
    const named = controls.filter((it) => it.name === name);
    if (named.every(({ type }) => type === "checkbox" || type === "radio"))
      fields.set(name, group(named as HTMLInputElement[]));
    else for (const [place, control] of named.entries()) fields.set(`${name} ${place}`, single(control));
  }
  return fields;
}

export const versionOf = (form: HTMLFormElement) => form.querySelector<HTMLInputElement>("[name=version]")?.value;
