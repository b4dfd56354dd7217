import type { Child } from "hono/jsx";

type FieldProps = { name: string; label: string; id?: string; hint?: string; error?: string; value?: string };
type Attributes = Record<string, unknown>;

function labelled({ name, label, id = name, hint, error }: FieldProps, control: (attributes: Attributes) => Child) {
  const help = error ?? hint;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {control({
        id,
        name,
        "aria-invalid": error ? "true" : undefined,
        "aria-describedby": help ? `${id}-help` : undefined,
      })}
      {help && (
        <p id={`${id}-help`} class={error ? "error" : "soft"} role={error ? "alert" : undefined}>
          {help}
        </p>
      )}
    </div>
  );
}

export const Field = ({ name, label, id, hint, error, ...input }: FieldProps & Attributes) =>
  labelled({ name, label, id, hint, error }, (attributes) => <input {...attributes} {...input} />);

export const TextArea = ({
  name,
  label,
  id,
  hint,
  error,
  value,
  ...area
}: FieldProps & { rows: number } & Attributes) =>
  labelled({ name, label, id, hint, error }, (attributes) => (
    <textarea {...attributes} {...area}>
      {value}
    </textarea>
  ));

export const Select = ({ value, options, ...field }: FieldProps & { options: [value: string, label: string][] }) =>
  labelled(field, (attributes) => (
    <select {...attributes}>
      {options.map(([option, label]) => (
        <option value={option} selected={option === value}>
          {label}
        </option>
      ))}
    </select>
  ));
