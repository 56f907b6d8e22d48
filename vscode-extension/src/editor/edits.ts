/** Applies the server's edits to the active document, as one undo step for each utterance. */
import * as vscode from "vscode";
import type { Server } from "../processes/server";
import * as protocol from "../protocol";
import type { FocusReporter } from "./focus";

export function applyEdits({ client }: Server, focus: FocusReporter): void {
  const convert = client.protocol2CodeConverter;
  let openStep: { document: vscode.TextDocument; version: number } | undefined;

  client.onRequest(protocol.edit, async ({ uri, version, edits, selection, otherSelections, merge }) => {
    // The server may not know yet that the focus has just left the editor.
    if (edits.length && (await focus.recentControl()) !== "editor") {
      return { applied: false };
    }
    const editor = vscode.window.activeTextEditor;
    if (editor?.document.version !== version || client.code2ProtocolConverter.asUri(editor.document.uri) !== uri) {
      return { applied: false };
    }
    const { document } = editor;
    const changes = edits
      .map(({ range, newText }) => ({ range: convert.asRange(range), newText }))
      .filter(({ range, newText }) => document.getText(range) !== newText);
    if (changes.length) {
      // The step stays open for a revision. Typing, like the next utterance, starts a step of its own.
      const joins = merge && openStep?.document === document && openStep.version === version;
      const accepted = await editor.edit(
        (builder) => changes.forEach(({ range, newText }) => builder.replace(range, newText)),
        { undoStopBefore: !joins, undoStopAfter: false },
      );
      // A read-only editor accepts the edit and drops it.
      if (!accepted || document.version === version) {
        return { applied: false };
      }
      openStep = { document, version: version + 1 };
    } else if (!merge) {
      openStep = undefined;
    }
    const typedSince = document.version !== version + Math.sign(changes.length);
    if (!typedSince) {
      const ranges = [selection, ...otherSelections].map((range) => convert.asRange(range));
      editor.selections = ranges.map(({ start, end }) => new vscode.Selection(start, end));
      editor.revealRange(ranges[0], vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
    await focus.report();
    return { applied: true };
  });
}
