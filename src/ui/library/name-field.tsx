import { type ComponentProps, type ReactElement, useEffect, useRef } from "react";

interface Props extends Pick<ComponentProps<"input">, "aria-label" | "title" | "list"> {
  readonly name: string;
  readonly onRename: (name: string) => void;
}

/** Takes effect on Enter or on leaving, so that half-typed names never count. A blank one is not taken. */
export function NameField({ name, onRename, ...props }: Props): ReactElement {
  const field = useRef<HTMLInputElement>(null);
  // Undo changes the name behind the field's back.
  useEffect(() => {
    if (field.current) field.current.value = name;
  }, [name]);
  const commit = (input: HTMLInputElement): void => {
    input.value = input.value.trim() || name;
    if (input.value !== name) onRename(input.value);
  };
  return (
    <input
      {...props}
      ref={field}
      spellCheck={false}
      defaultValue={name}
      onBlur={({ currentTarget }) => commit(currentTarget)}
      onKeyDown={({ key, currentTarget }) => {
        if (key === "Escape") currentTarget.value = name;
        if (key === "Enter") commit(currentTarget);
      }}
    />
  );
}
