import type { ReactElement } from "react";
import type { Cloud } from "../../core/cloud/cloud.ts";
import { WRITTEN_KINDS } from "../../core/formats/file-kinds.ts";
import { ENCODINGS_OF, exportFormat, ownKind, useExportChoice } from "../../state/prepare/export-format.ts";
import { Choice } from "./choice.tsx";

const ENCODING_TITLES = { binary: "Binary", binary_compressed: "Compressed", ascii: "Text" };

/** The format in which clouds are exported, wherever that is done. `sources` are those about to be, one or more. */
export function ExportFields({ sources }: { readonly sources: readonly Cloud[] }): ReactElement {
  const choice = useExportChoice();
  const own = [...new Set(sources.map(ownKind))];
  const formats = sources.map((source) => exportFormat(source, choice));
  const { kind, encoding } = formats.find((format) => format.encoding) ?? formats[0];
  return (
    <div>
      <Choice
        label="Format"
        titles={[["", `Auto: ${own.join(", ")}`], ...WRITTEN_KINDS.map((written) => [written, written] as const)]}
        chosen={choice.kind ?? ""}
        onChoose={(chosen) => useExportChoice.setState({ kind: chosen || undefined })}
      />
      {encoding && (
        <Choice
          label="Encoding"
          titles={ENCODINGS_OF[kind].map((offered) => [offered, ENCODING_TITLES[offered]])}
          chosen={encoding}
          onChoose={(chosen) => useExportChoice.setState({ encoding: chosen })}
        />
      )}
    </div>
  );
}
