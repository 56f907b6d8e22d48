/** Lists completions and quick fixes, and applies the one that is chosen. */
import * as vscode from "vscode";
import { activeEditor, execute, type Handlers, repeated } from "../editor/commands";

interface Offer {
  label: string;
  detail?: string;
  uris?: string[];
  take: (editor: vscode.TextEditor) => Promise<void>;
}

const MOST_COMPLETIONS = 2000;
const MOST_RESOLVED = 30;

let listed: { offers: Offer[]; document: vscode.TextDocument; version: number } | undefined;

export const offers: Handlers = {
  completions: () => list(completions),
  fixes: () => list(fixes),
  "take-offer": async ({ index }: { index: number }) => {
    const editor = activeEditor();
    if (listed?.document !== editor.document || listed.version !== editor.document.version) {
      throw new Error("The file has changed since that list was made. Ask for it again.");
    }
    await listed.offers[index].take(editor);
  },
  "accept-inline": acceptInline,
  "next-suggestion": repeated("editor.action.inlineSuggest.showNext"),
  "previous-suggestion": repeated("editor.action.inlineSuggest.showPrevious"),
};

async function list(find: (editor: vscode.TextEditor) => Promise<Offer[]>) {
  const editor = activeEditor();
  const { document } = editor;
  listed = { document, version: document.version, offers: await find(editor) };
  return { items: listed.offers.map(({ label, detail, uris }) => ({ label, detail, uris })) };
}

async function completions({ document, selection: { active: cursor } }: vscode.TextEditor): Promise<Offer[]> {
  void vscode.commands.executeCommand("editor.action.inlineSuggest.trigger");
  const ask = async (resolved: number) => {
    const provider = "vscode.executeCompletionItemProvider";
    const found = vscode.commands.executeCommand<vscode.CompletionList>(
      provider,
      document.uri,
      cursor,
      undefined,
      resolved,
    );
    return (await found).items;
  };
  const rangeOf = ({ range }: vscode.CompletionItem) =>
    range && "inserting" in range ? range.inserting : (range ?? new vscode.Range(cursor, cursor));
  const fits = (item: vscode.CompletionItem) => {
    const begun = document.getText(rangeOf(item).with({ end: cursor })).toLowerCase();
    return (item.filterText ?? labelOf(item)).toLowerCase().includes(begun);
  };
  const take = async (editor: vscode.TextEditor, item: vscode.CompletionItem, position: number) => {
    // An import that goes with an item is often worked out only on request.
    const resolved = (await ask(position + 1))[position] as vscode.CompletionItem | undefined;
    const {
      insertText,
      additionalTextEdits = [],
      command,
    } = resolved && labelOf(resolved) === labelOf(item) ? resolved : item;
    const text = insertText ?? labelOf(item);
    const snippet = typeof text === "string" ? new vscode.SnippetString().appendText(text) : text;
    const edit = new vscode.WorkspaceEdit();
    edit.set(editor.document.uri, [new vscode.SnippetTextEdit(rangeOf(item), snippet), ...additionalTextEdits]);
    await apply(edit, command);
  };
  return [...(await ask(0)).entries()]
    .filter(([, item]) => fits(item))
    .slice(0, MOST_COMPLETIONS)
    .map(([position, item]) => ({
      label: labelOf(item),
      detail: item.detail,
      take: (editor) => take(editor, item, position),
    }));
}

/** Without a selection the whole line counts: a voice seldom leaves the cursor exactly on the fault. */
async function fixes({ document, selection }: vscode.TextEditor): Promise<Offer[]> {
  const range = selection.isEmpty ? document.lineAt(selection.active).range : selection;
  const provider = "vscode.executeCodeActionProvider";
  const found = await vscode.commands.executeCommand<vscode.CodeAction[]>(
    provider,
    document.uri,
    range,
    undefined,
    MOST_RESOLVED,
  );
  const rank = ({ isPreferred, kind }: vscode.CodeAction) =>
    isPreferred ? 0 : kind && vscode.CodeActionKind.QuickFix.contains(kind) ? 1 : 2;
  return found
    .filter(({ disabled, edit, command }) => !disabled && (edit ?? command))
    .sort((one, other) => rank(one) - rank(other))
    .map((action) => ({
      label: action.title,
      uris: action.edit?.entries().map(([uri]) => uri.toString()),
      take: () => apply(action.edit, action.command),
    }));
}

async function apply(edit: vscode.WorkspaceEdit | undefined, command: vscode.Command | undefined): Promise<void> {
  if (edit && !(await vscode.workspace.applyEdit(edit))) {
    throw new Error("VS Code could not make that change.");
  }
  if (command) {
    await execute(command.command, ...((command.arguments ?? []) as unknown[]));
  }
}

async function acceptInline(): Promise<void> {
  const { document } = activeEditor();
  const { version } = document;
  await execute("editor.action.inlineSuggest.commit");
  if (document.version === version) {
    throw new Error('There is nothing to accept. Say "suggest" or "quick fix".');
  }
}

function labelOf({ label }: vscode.CompletionItem): string {
  return typeof label === "string" ? label : label.label;
}
