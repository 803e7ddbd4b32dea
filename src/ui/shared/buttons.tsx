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

/** `label` is its accessible name and its tooltip. */
export function IconButton({
  icon: Icon,
  label,
  ...props
}: Props & { readonly icon: LucideIcon; readonly label: string }): ReactElement {
  return (
    <TooltipTrigger delay={500} closeDelay={0}>
      <AriaButton className="icon-button" aria-label={label} {...props}>
        <Icon />
      </AriaButton>
      <Tooltip className="tooltip" offset={6}>
        {label}
      </Tooltip>
    </TooltipTrigger>
  );
}

export interface Action {
  /** Needed where two labels may be the same. */
  readonly id?: string;
  readonly label: string;
  readonly icon: LucideIcon;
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
              <Icon />
              <span className="clipped">{label}</span>
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
