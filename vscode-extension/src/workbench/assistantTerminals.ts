/** The terminals in which a coding assistant is running, the latest last. Shell integration reports them. */
import * as vscode from "vscode";

const ASSISTANT =
  /^(\w+=\S* +|(npx|uvx|bunx) +)*(\S*[/\\])?(aider|amp|claude|codex|copilot|cursor-agent|gemini|goose|opencode|qwen)(\.\w+)?( |$)/;

export const assistantTerminals = new Set<vscode.Terminal>();

export function watchForAssistants(): void {
  vscode.window.onDidStartTerminalShellExecution(({ terminal, execution }) => {
    if (ASSISTANT.test(execution.commandLine.value.trim())) {
      assistantTerminals.add(terminal);
    }
  });
  vscode.window.onDidEndTerminalShellExecution(({ terminal }) => assistantTerminals.delete(terminal));
  vscode.window.onDidCloseTerminal((terminal) => assistantTerminals.delete(terminal));
}
