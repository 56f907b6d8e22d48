/** Finds out which control has the keyboard focus. */
import * as vscode from "vscode";
import { assistantTerminals } from "../workbench/assistantTerminals";
import { onDidExecute } from "./commands";

/**
 * No API tells. So package.json declares a hidden view for each control, whose `when` clause holds while that control
 * has the focus, and VS Code registers a view's commands only while its clause holds. The first that holds counts.
 */
const VIEWS = {
  terminal: "terminal",
  palette: "palette",
  files: "files",
  symbols: "symbols",
  workspaceSymbols: "workspace symbols",
  picker: "picker",
  search: "search",
  commit: "commit",
  chat: "assistant",
  list: "list",
  other: "other",
  nowhere: "dialog",
} as const;

export type Control = (typeof VIEWS)[keyof typeof VIEWS] | "find" | "editor";

/** The boxes inside a text editor show in no such clause, and are known by the commands that open and leave them. */
const LEADS_TO: Record<string, Control | undefined> = {
  "actions.find": "find",
  "editor.actions.findWithArgs": "find",
  "editor.action.startFindReplaceAction": "find",
  "editor.action.rename": "other",
  closeFindWidget: "editor",
  cancelRenameInput: "editor",
  "workbench.action.focusActiveEditorGroup": "editor",
};

const DIALOG_OPENS_WITHIN_MS = 4000;

export class Controls {
  isInTerminal = false;
  private inEditor: Control = "editor";
  private isInDialog = false;
  private executedAt = 0;

  constructor() {
    onDidExecute((command) => {
      this.executedAt = Date.now();
      this.enter(LEADS_TO[command] ?? this.inEditor);
    });
    vscode.window.onDidChangeActiveTextEditor(() => this.enter("editor"));
    vscode.window.onDidChangeTextEditorSelection(({ kind }) => {
      const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;
      if (kind === Keyboard || kind === Mouse) {
        this.enter("editor");
      }
    });
  }

  /** A dialog looks like the status bar or a menu. It is told from them by keeping the focus when asked to give it up. */
  async focused(): Promise<Control> {
    let control = await this.byClause();
    if (control === "dialog" && !this.isInDialog) {
      // Taking the focus from the user would be rude, so this is tried only on what speech has just opened.
      // A notebook's list of cells keeps the focus as a dialog does.
      const { activeTextEditor, activeNotebookEditor } = vscode.window;
      if (!activeTextEditor || activeNotebookEditor || Date.now() - this.executedAt > DIALOG_OPENS_WITHIN_MS) {
        return "other";
      }
      await vscode.commands.executeCommand("workbench.action.focusActiveEditorGroup");
      control = await this.byClause();
    }
    this.isInDialog = control === "dialog";
    return control;
  }

  private async byClause(): Promise<Control> {
    const commands = (await vscode.commands.getCommands()).filter((id) => id.startsWith("sayso.focus."));
    const holds = ([view]: [string, Control]) => commands.includes(`sayso.focus.${view}.toggleVisibility`);
    const control = Object.entries(VIEWS).find(holds)?.[1] ?? this.inEditor;
    this.isInTerminal = control === "terminal";
    if (this.isInTerminal && assistantTerminals.has(vscode.window.activeTerminal!)) {
      return "assistant";
    }
    return control;
  }

  private enter(control: Control): void {
    if (control !== this.inEditor) {
      this.inEditor = control;
      void vscode.commands.executeCommand("setContext", "sayso.inFindBox", control === "find");
    }
  }
}
