/** Obeys `sayso toggle`, which leaves its request in a file. Whoever deletes the file carries the request out. */
import { readFileSync, unlinkSync, unwatchFile, watchFile } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import * as vscode from "vscode";

const CACHE = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
const REQUEST = process.env.SAYSO_TOGGLE_FILE || join(CACHE, "sayso", "toggle");
const COMMANDS = new Map([
  ["on", "sayso.listen"],
  ["off", "sayso.stop"],
  ["toggle", "sayso.toggle"],
]);
const LOOK_EVERY_MS = 150;
/** The window that has the focus gets the first chance. */
const HEAD_START_MS = 400;

export function obeyPedal(): vscode.Disposable {
  const onChange = () => setTimeout(take, vscode.window.state.focused ? 0 : HEAD_START_MS);
  watchFile(REQUEST, { interval: LOOK_EVERY_MS, persistent: false }, onChange);
  return new vscode.Disposable(() => unwatchFile(REQUEST, onChange));
}

function take(): void {
  try {
    const command = COMMANDS.get(readFileSync(REQUEST, "utf8"));
    unlinkSync(REQUEST);
    if (command) {
      void vscode.commands.executeCommand(command);
    }
  } catch {
    // Another window was first.
  }
}
