/** Draws numbers and the best proposal over the text of the active editor. */
import * as vscode from "vscode";
import type { Server } from "../processes/server";
import * as protocol from "../protocol";

const LONGEST_GHOST = 160;
const LOWERED = { margin: "0.3em 0 0" };
const color = (id: string) => new vscode.ThemeColor(id);

/** The API has no way to lay something over the text, but it passes `textDecoration` on as CSS. */
function overlay(name: string, fontSize: string): vscode.ThemableDecorationAttachmentRenderOptions {
  const place = "position: absolute; top: -0.3em; z-index: 1; pointer-events: none";
  const look = `font: 700 ${fontSize}/0.9 sans-serif; padding: 0 1px; border-radius: 2px`;
  return {
    color: color(`sayso.${name}Foreground`),
    backgroundColor: color(`sayso.${name}Background`),
    textDecoration: `none; ${place}; ${look}`,
  };
}

export function drawMarks({ client, onDidDie }: Server): vscode.Disposable {
  const create = (options: vscode.DecorationRenderOptions) =>
    vscode.window.createTextEditorDecorationType({
      ...options,
      rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
    });
  const label = create({ before: overlay("label", "0.64em") });
  const choice = create({
    before: overlay("choice", "0.8em"),
    outline: "1px solid",
    outlineColor: color("sayso.choiceBackground"),
  });
  const removed = create({
    textDecoration: "line-through",
    backgroundColor: color("diffEditor.removedTextBackground"),
  });
  const ghost = create({
    after: {
      color: color("sayso.proposalForeground"),
      backgroundColor: color("diffEditor.insertedTextBackground"),
      fontStyle: "italic",
    },
  });
  const asRange = (range: protocol.Marks["labels"][number]) => client.protocol2CodeConverter.asRange(range);

  function draw({ uri, version, labels, preview, areChoices }: protocol.Marks): void {
    // Above the first line on screen there is no room, so its numbers sit lower.
    const top = vscode.window.activeTextEditor?.visibleRanges[0]?.start.line;
    const numbers = labels.map((range, index) => ({
      range: asRange(range),
      renderOptions: { before: { contentText: String(index + 1), ...(range.start.line === top && LOWERED) } },
    }));
    const struck = preview.map(({ range }) => asRange(range));
    const ghosts = preview.map(({ newText }, index) => ({
      range: new vscode.Range(struck[index].end, struck[index].end),
      renderOptions: { after: { contentText: onOneLine(newText) } },
    }));
    for (const editor of vscode.window.visibleTextEditors) {
      const isHere =
        editor === vscode.window.activeTextEditor && client.code2ProtocolConverter.asUri(editor.document.uri) === uri;
      // Marks for an older text would lie in the wrong places, and newer ones are on their way.
      if (!isHere || editor.document.version === version) {
        editor.setDecorations(label, isHere && !areChoices ? numbers : []);
        editor.setDecorations(choice, isHere && areChoices ? numbers : []);
        editor.setDecorations(removed, isHere ? struck : []);
        editor.setDecorations(ghost, isHere ? ghosts : []);
      }
    }
  }

  return vscode.Disposable.from(
    ...[label, choice, removed, ghost],
    client.onNotification(protocol.marks, draw),
    onDidDie(() => draw({ uri: null, labels: [], preview: [], areChoices: false })),
  );
}

/** A decoration has one line, and its ordinary spaces would collapse. */
function onOneLine(text: string): string {
  const joined = text.replace(/(?<=\S)\s*\n\s*$/, "").replace(/\s*\n\s*/g, " ⏎ ");
  return (joined.length > LONGEST_GHOST ? `${joined.slice(0, LONGEST_GHOST)}…` : joined).replaceAll(" ", "\u00a0");
}
