/** Saving, closing, naming and opening, each without a dialog that voice could not answer. */
import { homedir } from "node:os";
import * as vscode from "vscode";
import { activeEditor, execute, type Handlers } from "../editor/commands";
import { isInside, isSame } from "./paths";

export const files: Handlers = {
  save,
  "close-tab": async () => (activeTab()?.isDirty ? { unsaved: true } : execute("workbench.action.closeActiveEditor")),
  "discard-tab": discard,
  "save-and-close": async () => {
    await save();
    if (activeTab()?.isDirty) {
      throw new Error("The file could not be saved, so it stays open.");
    }
    await execute("workbench.action.closeActiveEditor");
  },
  "save-as": saveAs,
  "create-file": async ({ file }: { file: string }) => void (await vscode.window.showTextDocument(await create(file))),
  exists: async ({ uris: [uri] }: { uris: string[] }) => ({ exists: await exists(vscode.Uri.parse(uri)) }),
  folders,
  "open-folder": openFolder,
};

function activeTab(): vscode.Tab | undefined {
  return vscode.window.tabGroups.activeTabGroup.activeTab;
}

function discard(): Promise<void> {
  return execute("workbench.action.revertAndCloseActiveEditor");
}

async function save(): Promise<void> {
  if (vscode.window.activeTextEditor?.document.isUntitled) {
    throw new Error('This file has no name yet. Say "save as" and a name.');
  }
  await execute("workbench.action.files.save");
}

async function saveAs({ file }: { file: string }): Promise<string> {
  const { document, selection } = activeEditor();
  const [version, text] = [document.version, document.getText()];
  const uri = await create(file, await vscode.workspace.encode(text, { encoding: document.encoding }));
  if (document.isUntitled && document.version === version && document === activeEditor().document) {
    await discard();
  }
  await vscode.window.showTextDocument(uri, { selection, preview: false });
  return `Saved as ${vscode.workspace.asRelativePath(uri)}.`;
}

/** A bare name goes beside the open file, and a path starts from the workspace folder. Nothing is overwritten. */
async function create(name: string, contents: Uint8Array = new Uint8Array()): Promise<vscode.Uri> {
  const here = vscode.window.activeTextEditor?.document.uri;
  const own = here && vscode.workspace.getWorkspaceFolder(here);
  const root = (own ?? vscode.workspace.workspaceFolders?.[0])?.uri;
  if (!root) {
    throw new Error('No folder is open to put the file in. Say "open folder".');
  }
  const uri = vscode.Uri.joinPath(here && own && !name.includes("/") ? parentOf(here) : root, name);
  if (!isInside(uri, root)) {
    throw new Error(`${name} would lie outside the open folder.`);
  }
  const edit = new vscode.WorkspaceEdit();
  edit.createFile(uri, { contents });
  if ((await exists(uri)) || !(await vscode.workspace.applyEdit(edit))) {
    throw new Error(`${name} exists already, or cannot be made.`);
  }
  return uri;
}

/** The recent folders, and then those in and beside the open one and in the home folder. */
async function folders({ onlyRecent }: { onlyRecent: boolean }) {
  const { workspaces } = await vscode.commands.executeCommand<{ workspaces: { folderUri?: vscode.Uri }[] }>(
    "_workbench.getRecentlyOpened",
  );
  const open = vscode.workspace.workspaceFolders?.[0]?.uri;
  const parents = onlyRecent ? [] : [...(open ? [parentOf(open), open] : []), vscode.Uri.file(homedir())];
  const found = [
    ...workspaces.flatMap(({ folderUri }) => folderUri ?? []),
    ...(await Promise.all(parents.map(foldersIn))).flat(),
  ];
  const items = found
    .filter((uri) => !isSame(open, uri))
    .map((uri) => ({ label: uri.path.split("/").pop() ?? "", detail: parentOf(uri).path, uris: [uri.toString()] }));
  return { items };
}

async function foldersIn(parent: vscode.Uri): Promise<vscode.Uri[]> {
  const entries = await vscode.workspace.fs.readDirectory(parent).then(undefined, () => []);
  return entries
    .filter(([name, type]) => type & vscode.FileType.Directory && !name.startsWith("."))
    .map(([name]) => vscode.Uri.joinPath(parent, name));
}

async function openFolder({ uris: [uri] }: { uris: string[] }): Promise<void> {
  if (vscode.workspace.textDocuments.some(({ isDirty }) => isDirty)) {
    throw new Error('Some files have unsaved changes. Say "save all" first.');
  }
  await execute("vscode.openFolder", vscode.Uri.parse(uri), { forceReuseWindow: true });
}

async function exists(uri: vscode.Uri): Promise<boolean> {
  return vscode.workspace.fs.stat(uri).then(Boolean, () => false);
}

function parentOf(uri: vscode.Uri): vscode.Uri {
  return vscode.Uri.joinPath(uri, "..");
}
