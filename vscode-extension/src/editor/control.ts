/** Files, tabs, scrolling and the language's own services, by the names in sayso_translators/core/actions.py. */
import * as vscode from "vscode";
import { type Position, Range } from "vscode-languageclient/node";
import { isSame } from "../workbench/paths";
import { activeEditor, execute, type Handler, type Handlers, repeated } from "./commands";
import { runByTitle } from "./palette";

const BUILT_IN = {
  "save-all": "workbench.action.files.saveFiles",
  "new-file": "workbench.action.files.newUntitledFile",
  "reopen-tab": "workbench.action.reopenClosedEditor",
  "next-tab": "workbench.action.nextEditor",
  "previous-tab": "workbench.action.previousEditor",
  "first-tab": "workbench.action.firstEditorInGroup",
  "last-tab": "workbench.action.lastEditorInGroup",
  split: "workbench.action.splitEditor",
  "focus-editor": "workbench.action.focusActiveEditorGroup",
  fold: "editor.fold",
  unfold: "editor.unfold",
  hover: "editor.action.showHover",
  back: "workbench.action.navigateBack",
  forward: "workbench.action.navigateForward",
  format: "editor.action.formatDocument",
  "organize-imports": "editor.action.organizeImports",
  "show-panel": "sayso.showPanel",
  "hide-panel": "sayso.hidePanel",
  "choose-microphone": "sayso.chooseMicrophone",
  "stop-listening": "sayso.stop",
};

const RENAME = "vscode.executeDocumentRenameProvider";

export const editorControl: Handlers = {
  ...Object.fromEntries(Object.entries(BUILT_IN).map(([name, command]) => [name, repeated(command)])),
  "scroll-up": repeated("editorScroll", { to: "up", by: "halfPage", revealCursor: true }),
  "scroll-down": repeated("editorScroll", { to: "down", by: "halfPage", revealCursor: true }),
  "page-up": repeated("editorScroll", { to: "up", by: "page", revealCursor: true }),
  "page-down": repeated("editorScroll", { to: "down", by: "page", revealCursor: true }),
  center: () => activeEditor().revealRange(activeEditor().selection, vscode.TextEditorRevealType.InCenter),
  definition: goTo("definition", "vscode.executeDefinitionProvider"),
  implementation: goTo("implementation", "vscode.executeImplementationProvider"),
  references: goTo("reference", "vscode.executeReferenceProvider"),
  "next-error": goToProblem(1),
  "previous-error": goToProblem(-1),
  problem: problemAtCursor,
  tab: openTab,
  rename: editsToRename,
  native: (native: { command: string; arguments?: unknown[] }) => execute(native.command, ...(native.arguments ?? [])),
  palette: ({ title }: { title: string }) => runByTitle(title),
};

function problemAtCursor(): string {
  const { document, selection } = activeEditor();
  const problems = vscode.languages.getDiagnostics(document.uri);
  const here = problems.filter(({ range }) => range.intersection(document.lineAt(selection.active).range));
  if (!here.length) {
    throw new Error("There is no failure, and no problem on this line.");
  }
  return here.map(({ message }) => message).join(" ");
}

async function openTab({ count }: { count: number }): Promise<void> {
  if (count > vscode.window.tabGroups.activeTabGroup.tabs.length) {
    throw new Error(`There is no tab ${count}.`);
  }
  await execute("workbench.action.openEditorAtIndex", count - 1);
}

/** Goes to the place after the cursor's, so that saying it again walks through them all with no peek view to close. */
function goTo(noun: string, provider: string): Handler {
  return async () => {
    const { document, selection } = activeEditor();
    const found = await vscode.commands.executeCommand<(vscode.Location | vscode.LocationLink)[]>(
      provider,
      document.uri,
      selection.start,
    );
    const places = found.map((place) =>
      "targetUri" in place ? { uri: place.targetUri, range: place.targetSelectionRange ?? place.targetRange } : place,
    );
    if (!places.length) {
      throw new Error(`VS Code knows no ${noun} here. That needs an extension for ${document.languageId}.`);
    }
    const here = places.findIndex(({ uri, range }) => isSame(uri, document.uri) && range.contains(selection.start));
    const next = (here + 1) % places.length;
    const { uri, range } = places[next];
    await vscode.window.showTextDocument(uri, { selection: new vscode.Range(range.start, range.start) });
    return places.length > 1 ? `${next + 1} of ${places.length}. Say it again for the next ${noun}.` : undefined;
  };
}

function goToProblem(direction: 1 | -1): Handler {
  return ({ count = 1 }: { count?: number }) => {
    const editor = activeEditor();
    const order = (from: vscode.Range, to: vscode.Range) => direction * from.start.compareTo(to.start);
    const problems = vscode.languages
      .getDiagnostics(editor.document.uri)
      .filter(({ severity }) => severity <= vscode.DiagnosticSeverity.Warning)
      .sort((one, other) => order(one.range, other.range));
    if (!problems.length) {
      throw new Error("This file has no errors or warnings.");
    }
    const passed = problems.filter(({ range }) => order(range, editor.selection) <= 0).length;
    const { range, message } = problems[(passed + count - 1) % problems.length];
    editor.selection = new vscode.Selection(range.start, range.start);
    editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    return message;
  };
}

/** Changes nothing. The server makes the edits, so that "scratch that" can reverse them in every file. */
async function editsToRename({ uri, position, name }: { uri: string; position: Position; name: string }) {
  const edit = await vscode.commands
    .executeCommand<vscode.WorkspaceEdit | undefined>(
      RENAME,
      vscode.Uri.parse(uri),
      new vscode.Position(position.line, position.character),
      name,
    )
    .then(undefined, async (error: Error) => {
      if (error.message !== (await messageForNoRenameProvider())) {
        throw error;
      }
    });
  const asProtocol = ({ range: { start, end }, newText }: vscode.TextEdit) => ({
    range: Range.create(start.line, start.character, end.line, end.character),
    newText,
  });
  const changes = (edit?.entries() ?? []).map(([file, edits]) => [file.toString(), edits.map(asProtocol)] as const);
  return { changes: Object.fromEntries(changes) };
}

/** That nothing can rename shows only in a translated message, so this asks for it where nothing ever can. */
async function messageForNoRenameProvider(): Promise<string | undefined> {
  const uri = vscode.Uri.parse("sayso-plain:word");
  const provider = vscode.workspace.registerTextDocumentContentProvider(uri.scheme, {
    provideTextDocumentContent: () => "word",
  });
  try {
    await vscode.workspace.openTextDocument(uri);
    await vscode.commands.executeCommand(RENAME, uri, new vscode.Position(0, 0), "other");
    return undefined;
  } catch (error) {
    return (error as Error).message;
  } finally {
    provider.dispose();
  }
}
