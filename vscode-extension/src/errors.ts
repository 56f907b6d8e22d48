import * as vscode from "vscode";

export function sentenceOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Notifications turn `[text](command:…)` into a link, and a message may quote a device's or a file's name. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "] (");
}

export function lastLine(output: string): string {
  return output.trim().split("\n").pop()?.trim() ?? "";
}

export async function offerRetry(message: string, command: string): Promise<void> {
  const choice = await vscode.window.showErrorMessage(`Sayso: ${withoutLinks(message)}`, "Try Again", "Show Log");
  if (choice) {
    await vscode.commands.executeCommand(choice === "Try Again" ? command : "sayso.showLog");
  }
}
