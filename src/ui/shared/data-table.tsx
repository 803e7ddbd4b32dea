import type { ReactElement, ReactNode } from "react";
import { Cell, Column, Row, Table, TableBody, TableHeader } from "react-aria-components";

export interface TableColumn<Item> {
  readonly title: string;
  readonly cell: (item: Item, index: number) => ReactNode;
  readonly className?: "numeric" | "prose";
}

export interface TableSelection {
  readonly row: number | undefined;
  readonly onChange: (row: number | undefined) => void;
}

interface Props<Item> {
  readonly label: string;
  /** The first names the row. */
  readonly columns: readonly TableColumn<Item>[];
  readonly items: readonly Item[];
  /** Lower rows, so that more are in sight. */
  readonly isDense?: boolean;
  /** With it, one row can be selected, by its index. */
  readonly selection?: TableSelection;
}

export function DataTable<Item>({ label, columns, items, isDense, selection }: Props<Item>): ReactElement {
  return (
    <div className={isDense ? "result-table dense" : "result-table"}>
      <Table
        aria-label={label}
        selectionMode={selection ? "single" : "none"}
        selectedKeys={selection?.row === undefined ? [] : [selection.row]}
        onSelectionChange={([row]) => selection?.onChange(row === undefined ? undefined : Number(row))}
      >
        <TableHeader>
          {columns.map(({ title, className = "" }, column) => (
            <Column key={title} isRowHeader={column === 0} className={className}>
              {title}
            </Column>
          ))}
        </TableHeader>
        <TableBody>
          {Array.from(items.entries(), ([row, item]) => (
            <Row key={row} id={row}>
              {columns.map(({ title, cell, className = "" }) => (
                <Cell key={title} className={className}>
                  {cell(item, row)}
                </Cell>
              ))}
            </Row>
          ))}
        </TableBody>
      </Table>
    </div>
  );
}
