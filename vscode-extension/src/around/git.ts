/** Git, through the API of VS Code's own extension for it. */
import * as vscode from "vscode";
import { execute, type Handlers } from "../editor/commands";

/** The parts of that API that are used here. */
interface Repository {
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

export const git: Handlers = {
  "git-status": async () => {
    const found = await repository();
    await found.status();
    const { indexChanges, workingTreeChanges, untrackedChanges, mergeChanges } = found.state;
    const items = [indexChanges, mergeChanges, workingTreeChanges, untrackedChanges].flatMap((group) =>
      group.map(({ uri }) => ({
        label: vscode.workspace.asRelativePath(uri),
        uris: [uri.toString()],
        staged: group === indexChanges,
      })),
    );
    return { items, draft: found.inputBox.value };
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

/** The error's own message says only that git failed. */
function explain(error: Error & { stderr?: string; stdout?: string }): never {
  const lines = (error.stderr || error.stdout || error.message).trim().split("\n");
  throw new Error(`Git refused: ${lines.at(-1)}`);
}
