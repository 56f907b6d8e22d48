/** Git, through the API of VS Code's own extension for it. */
import * as vscode from "vscode";
import { execute, type Handlers } from "../editor/commands";
import { isInside } from "./paths";

/** The parts of that API that are used here. */
interface Repository {
  rootUri: vscode.Uri;
  inputBox: { value: string };
  state: Record<"indexChanges" | "workingTreeChanges" | "untrackedChanges" | "mergeChanges", { uri: vscode.Uri }[]>;
  status(): Promise<void>;
  add(paths: string[]): Promise<void>;
  revert(paths: string[]): Promise<void>;
  commit(message: string): Promise<void>;
}
interface GitExtension {
  getAPI(version: 1): { repositories: Repository[]; getRepository(uri: vscode.Uri): Repository | null };
}

const MOST_LINES = 30;

export const git: Handlers = {
  "git-status": async () => {
    const found = await repository();
    await found.status();
    const { indexChanges, workingTreeChanges, untrackedChanges, mergeChanges } = found.state;
    const items = [indexChanges, mergeChanges, workingTreeChanges, untrackedChanges].flatMap((group) =>
      group.map(({ uri }) => ({ ...itemFor(uri), staged: group === indexChanges })),
    );
    const unsaved = vscode.workspace.textDocuments
      .filter(({ isDirty, uri }) => isDirty && isInside(uri, found.rootUri))
      .map(({ uri }) => ({ ...itemFor(uri), staged: false, unsaved: true }));
    return { items: [...items, ...unsaved], draft: found.inputBox.value };
  },
  "git-diff": ({ uris: [uri] }: { uris: string[] }) => execute("git.openChange", vscode.Uri.parse(uri)),
  "git-stage": async ({ uris, staged }: { uris: string[]; staged: boolean }) => {
    const paths = uris.map((uri) => vscode.Uri.parse(uri).fsPath);
    await (await repository())[staged ? "add" : "revert"](paths).catch(explain);
  },
  "git-message": async ({ text }: { text: string }) => {
    (await repository()).inputBox.value = text;
    // Opening the view may leave the focus on its list of files.
    await execute("workbench.scm.focus");
    await execute("workbench.scm.action.focusNextInput");
  },
  "git-commit": async ({ text }: { text: string }) => {
    await (await repository()).commit(text).catch(explain);
    await execute("workbench.action.focusActiveEditorGroup");
    return `Committed: ${text.split("\n")[0]}`;
  },
};

function itemFor(uri: vscode.Uri) {
  return { label: vscode.workspace.asRelativePath(uri), uris: [uri.toString()] };
}

async function repository(): Promise<Repository> {
  const extension = vscode.extensions.getExtension<GitExtension>("vscode.git");
  if (!extension) {
    throw new Error("VS Code's Git extension is out of reach. It needs a trusted workspace on this machine.");
  }
  const api = (await extension.activate()).getAPI(1);
  const here = vscode.window.activeTextEditor?.document.uri;
  const found = (here && api.getRepository(here)) ?? (api.repositories.length === 1 ? api.repositories[0] : undefined);
  if (!found) {
    throw new Error(
      api.repositories.length ? "Open a file of the repository first." : "This folder is no Git repository.",
    );
  }
  return found;
}

/** The error's own message says only that git failed, and a hook may print the cause on any line. */
function explain(error: Error & { stderr?: string; stdout?: string }): never {
  const lines = ([error.stdout, error.stderr].join("\n").trim() || error.message).split(/\s*\n/);
  throw new Error(`Git refused: ${lines.slice(-MOST_LINES).join("\n")}`);
}
