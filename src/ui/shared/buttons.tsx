import type { LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import {
  Button as AriaButton,
  type ButtonProps,
  Menu,
  MenuItem,
  MenuTrigger,
  Popover,
  Tooltip,
  TooltipTrigger,
} from "react-aria-components";

interface Props extends Omit<ButtonProps, "children" | "className"> {
  readonly icon?: LucideIcon;
}

export function Button({
  icon: Icon,
  primary,
  children,
  ...props
}: Props & { readonly primary?: boolean; readonly children: ReactNode }): ReactElement {
  return (
    <AriaButton className={primary ? "button primary" : "button"} {...props}>
      {Icon && <Icon />}
      {children}
    </AriaButton>
  );
}

/** `children` is a button. */
export function WithTooltip({ text, children }: { readonly text: string; readonly children: ReactNode }): ReactElement {
  return (
    <TooltipTrigger delay={500} closeDelay={0}>
      {children}
      <Tooltip className="tooltip" offset={6}>
        {text}
      </Tooltip>
    </TooltipTrigger>
  );
}

interface IconButtonProps extends Props {
  readonly icon: LucideIcon;
  /** Its accessible name, and its tooltip unless there is a `hint`. */
  readonly label: string;
  readonly hint?: string;
  /** What it lacks. It ignores presses, but keeps the focus and its tooltip, which says this. */
  readonly missing?: string;
}

export function IconButton({ icon: Icon, label, hint, missing, onPress, ...props }: IconButtonProps): ReactElement {
  return (
    <WithTooltip text={missing ?? hint ?? label}>
      <AriaButton
        className="icon-button"
        aria-label={label}
        aria-disabled={missing ? true : undefined}
        onPress={missing ? undefined : onPress}
        {...props}
      >
        <Icon />
      </AriaButton>
    </WithTooltip>
  );
}

export interface Action {
  /** Needed where two labels may be the same. */
  readonly id?: string;
  readonly label: string;
  readonly icon?: LucideIcon;
  readonly run: () => void;
}

/** `children` is the button that opens the menu. */
export function ActionMenu({
  actions,
  children,
}: {
  readonly actions: readonly Action[];
  readonly children: ReactNode;
}): ReactElement {
  return (
    <MenuTrigger>
      {children}
      <Popover className="popover" placement="bottom end" offset={4}>
        <Menu className="menu">
          {actions.map(({ id, label, icon: Icon, run }) => (
            <MenuItem key={id ?? label} textValue={label} onAction={run}>
              {Icon && <Icon />}
              <span className="clipped">{label}</span>
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
